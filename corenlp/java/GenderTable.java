package j2n;

import edu.stanford.nlp.dcoref.Dictionaries.Gender;
import edu.stanford.nlp.io.IOUtils;
import edu.stanford.nlp.pipeline.DefaultPaths;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * dcoref's map from word sequences to genders, converted once to a form that loads quickly.
 *
 * <p>The original is millions of serialised objects, which take seconds to read and to garbage-collect. Here each
 * hash bucket is one string. Its separators are tabs and line breaks, which the client removes from words.
 */
public final class GenderTable extends AbstractMap<List<String>, Gender> {
  /** A resource for dcoref to load instead of the original. */
  static final String EMPTY_MAP_RESOURCE = "j2n/empty-map.ser";

  private static final String BUCKETS_RESOURCE = "j2n/gender-buckets.ser";
  private static final int BUCKET_COUNT = 65_521;

  private final String[] buckets;

  private GenderTable(String[] buckets) {
    this.buckets = buckets;
  }

  static GenderTable load() throws IOException, ClassNotFoundException {
    return new GenderTable(IOUtils.readObjectFromURLOrClasspathOrFileSystem(BUCKETS_RESOURCE));
  }

  @Override
  @SuppressWarnings("unchecked")
  public Gender get(Object words) {
    String key = formatKey((List<String>) words);
    String bucket = buckets[getBucketIndex(key)];
    int index = bucket.indexOf(key);
    return index < 0 ? null : Gender.values()[bucket.charAt(index + key.length()) - '0'];
  }

  @Override
  public boolean containsKey(Object words) {
    return get(words) != null;
  }

  @Override
  public Set<Entry<List<String>, Gender>> entrySet() {
    throw new UnsupportedOperationException("GenderTable supports only lookups");
  }

  private static String formatKey(List<String> words) {
    return "\n" + String.join("\t", words) + "\r";
  }

  private static int getBucketIndex(String key) {
    return Math.floorMod(key.hashCode(), BUCKET_COUNT);
  }

  /** Convert CoreNLP's map, verify every entry, and write the resources under the class directory args[0]. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Map<List<String>, Gender> original =
        IOUtils.readObjectFromURLOrClasspathOrFileSystem(DefaultPaths.DEFAULT_DCOREF_GENDER_NUMBER);
    String[] buckets = new String[BUCKET_COUNT];
    Arrays.fill(buckets, "");
    original.forEach((words, gender) -> {
      String key = formatKey(words);
      buckets[getBucketIndex(key)] += key + gender.ordinal();
    });
    GenderTable table = new GenderTable(buckets);
    original.forEach((words, gender) -> {
      if (table.get(words) != gender || String.join("", words).chars().anyMatch(code -> "\t\n\r".indexOf(code) >= 0)) {
        throw new IllegalStateException("cannot convert the gender of " + words);
      }
    });
    writeObject(buckets, Path.of(args[0], BUCKETS_RESOURCE));
    writeObject(new HashMap<>(), Path.of(args[0], EMPTY_MAP_RESOURCE));
  }

  private static void writeObject(Object value, Path path) throws IOException {
    try (ObjectOutputStream output = new ObjectOutputStream(Files.newOutputStream(path))) {
      output.writeObject(value);
    }
  }
}
