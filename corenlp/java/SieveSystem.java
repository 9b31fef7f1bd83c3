package j2n;

import edu.stanford.nlp.dcoref.Constants;
import edu.stanford.nlp.dcoref.CorefCluster;
import edu.stanford.nlp.dcoref.Dictionaries;
import edu.stanford.nlp.dcoref.Document;
import edu.stanford.nlp.dcoref.Mention;
import edu.stanford.nlp.dcoref.Semantics;
import edu.stanford.nlp.dcoref.SieveCoreferenceSystem;
import edu.stanford.nlp.dcoref.sievepasses.DeterministicCorefSieve;
import edu.stanford.nlp.util.PropertiesUtils;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** dcoref's sieves and dictionaries. Each request configures a shallow copy, which shares the dictionaries. */
final class SieveSystem extends SieveCoreferenceSystem implements Cloneable {
  SieveSystem() throws Exception {
    super(PropertiesUtils.asProperties(Constants.GENDER_NUMBER_PROP, GenderTable.EMPTY_MAP_RESOURCE));
    Fields.set(Dictionaries.class, "genderNumber", dictionaries(), GenderTable.load());
  }

  /** Return a copy that applies `properties` and adds each link to `response`. */
  SieveSystem copyWith(Properties properties, Response response, boolean isIndexed) throws Exception {
    String[] names = properties.getProperty(Constants.SIEVES_PROP, Constants.SIEVEPASSES).split(",\\s*");
    DeterministicCorefSieve[] sieves = new DeterministicCorefSieve[names.length];
    for (int index = 0; index < names.length; index++) {
      // A repeated PreciseConstructs reads the acronym tests that its earlier pass cached.
      boolean isRepeated = Collections.frequency(List.of(names), names[index]) > 1;
      sieves[index] = isIndexed && !isRepeated ? new IndexedSieve(names[index], response)
          : new RecordingSieve(names[index], response);
      sieves[index].init(properties);
    }
    SieveSystem copy = (SieveSystem) clone();
    copy.setField("sieves", sieves);
    copy.setField("maxSentDist", PropertiesUtils.getInt(properties, Constants.MAXDIST_PROP, -1));
    copy.setField("doPostProcessing", PropertiesUtils.getBool(properties, Constants.POSTPROCESSING_PROP));
    return copy;
  }

  private void setField(String name, Object value) {
    Fields.set(SieveCoreferenceSystem.class, name, this, value);
  }

  /** Acts as the named sieve. The allowed sieves override no method and differ only in their flags. */
  private static class RecordingSieve extends DeterministicCorefSieve {
    private final String name;
    private final Response response;

    RecordingSieve(String name, Response response) throws ReflectiveOperationException {
      this.name = name;
      this.response = response;
      Class<?> type = Class.forName(DeterministicCorefSieve.class.getPackageName() + "." + name);
      DeterministicCorefSieve original = (DeterministicCorefSieve) type.getConstructor().newInstance();
      Fields.set(DeterministicCorefSieve.class, "flags", this, original.flags);
    }

    /** The system merges the two clusters whenever this returns true. */
    @Override
    public boolean coreferent(
        Document document, CorefCluster cluster, CorefCluster antecedentCluster, Mention mention,
        Mention antecedent, Dictionaries dictionaries, Set<Mention> roles, Semantics semantics) throws Exception {
      boolean isLinked =
          super.coreferent(document, cluster, antecedentCluster, mention, antecedent, dictionaries, roles, semantics);
      if (isLinked) {
        response.addLink(Dcoref.formatSpan(mention), Dcoref.formatSpan(antecedent), name);
      }
      return isLinked;
    }
  }

  /** Omits the comparisons that can have no effect. */
  private static final class IndexedSieve extends RecordingSieve {
    private AntecedentIndex index;
    private Candidates candidates;

    IndexedSieve(String name, Response response) throws ReflectiveOperationException {
      super(name, response);
    }

    /** The system calls this once for each mention, before it searches for an antecedent. */
    @Override
    public boolean skipThisMention(
        Document document, Mention mention, CorefCluster cluster, Dictionaries dictionaries) {
      if (super.skipThisMention(document, mention, cluster, dictionaries)) {
        return true;
      }
      if (index == null) {
        index = new AntecedentIndex((IndexedDocument) document, dictionaries, flags);
      }
      candidates = index.findCandidates(mention, cluster);
      return !candidates.hasSentenceUpTo(mention.sentNum);
    }

    @Override
    public List<Mention> getOrderedAntecedents(
        int antecedentSentence, int sentence, List<Mention> mentions, List<List<Mention>> mentionsBySentence,
        Mention mention, int position, Map<Integer, CorefCluster> clusters, Dictionaries dictionaries) {
      if (!candidates.containsSentence(antecedentSentence)) {
        return Collections.emptyList();
      }
      return super.getOrderedAntecedents(
          antecedentSentence, sentence, mentions, mentionsBySentence, mention, position, clusters, dictionaries);
    }

    @Override
    public boolean coreferent(
        Document document, CorefCluster cluster, CorefCluster antecedentCluster, Mention mention,
        Mention antecedent, Dictionaries dictionaries, Set<Mention> roles, Semantics semantics) throws Exception {
      return candidates.containsMention(antecedent)
          && super.coreferent(
              document, cluster, antecedentCluster, mention, antecedent, dictionaries, roles, semantics);
    }
  }
}
