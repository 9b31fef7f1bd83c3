package j2n;

import edu.stanford.nlp.dcoref.Mention;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Mentions by key. A mention may have any number of keys. */
final class MentionIndex<K> {
  private final Function<Mention, List<K>> listKeys;
  private final Map<K, List<Mention>> mentionsByKey = new HashMap<>();

  MentionIndex(List<Mention> mentions, Function<Mention, List<K>> listKeys) {
    this.listKeys = listKeys;
    for (Mention mention : mentions) {
      for (K key : listKeys.apply(mention)) {
        mentionsByKey.computeIfAbsent(key, absent -> new ArrayList<>()).add(mention);
      }
    }
  }

  List<K> listKeys(Mention mention) {
    return listKeys.apply(mention);
  }

  List<Mention> getMentions(K key) {
    return mentionsByKey.getOrDefault(key, List.of());
  }

  /** Return the mentions that share a key with `mention`, possibly with repeats. */
  List<Mention> findMatches(Mention mention) {
    List<Mention> matches = new ArrayList<>();
    listKeys(mention).forEach(key -> matches.addAll(getMentions(key)));
    return matches;
  }
}
