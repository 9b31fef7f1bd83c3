package j2n;

import edu.stanford.nlp.dcoref.CorefCluster;
import edu.stanford.nlp.dcoref.Dictionaries;
import edu.stanford.nlp.dcoref.Dictionaries.Person;
import edu.stanford.nlp.dcoref.Mention;
import edu.stanford.nlp.dcoref.Rules;
import edu.stanford.nlp.dcoref.SieveOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the antecedents that one pass of a sieve has to compare with a mention.
 *
 * <p>dcoref compares every mention with every earlier one. A comparison has an effect only if it links two clusters,
 * marks them as incompatible, binds a speaker or caches an acronym test. This finds a superset of those
 * comparisons, so omitting the others changes no chain. dcoref's own rules decide on each candidate.
 */
final class AntecedentIndex {
  private static final int MAX_PRONOUN_DISTANCE = 3;
  private static final String POSSESSIVE = " 's";

  private final IndexedDocument document;
  private final Dictionaries dictionaries;
  private final SieveOptions flags;
  private final MentionIndex<String> strings;
  private final ConstructIndex constructs;

  AntecedentIndex(IndexedDocument document, Dictionaries dictionaries, SieveOptions flags) {
    this.document = document;
    this.dictionaries = dictionaries;
    this.flags = flags;
    strings = new MentionIndex<>(document.mentions, this::listStringKeys);
    constructs = flags.USE_ACRONYM ? new ConstructIndex(document, document.mentions, dictionaries) : null;
  }

  Candidates findCandidates(Mention mention, CorefCluster cluster) {
    Candidates candidates = new Candidates(document, cluster);
    // Most rules test the cluster's representative instead of the mention itself.
    Mention representative = cluster.getRepresentativeMention();
    if (flags.USE_ROLE_SKIP) {
      candidates.addMentions(document.getOrderedMentions().get(mention.sentNum));
    } else if (flags.USE_DISCOURSEMATCH) {
      document.discourse.addLinkCandidates(cluster, candidates);
    } else if (flags.USE_EXACTSTRINGMATCH) {
      Set<String> keys = new HashSet<>();
      cluster.getCorefMentions().forEach(member -> keys.addAll(strings.listKeys(member)));
      keys.forEach(key -> candidates.addClusters(strings.getMentions(key)));
    } else if (flags.USE_ACRONYM) {
      constructs.addCandidates(mention, cluster, candidates);
    } else if (flags.DO_PRONOUN) {
      addPronounCandidates(mention, cluster, candidates);
    } else if (!representative.isPronominal()) {
      candidates.addClusters(strings.findMatches(representative));
    }
    // The i-within-i rule marks nested mentions. It is never reached for one nested with the mention itself.
    if (flags.USE_iwithini && representative != mention) {
      for (Mention other : document.getOrderedMentions().get(representative.sentNum)) {
        if (other.insideIn(representative) || representative.insideIn(other)) {
          candidates.addMention(other);
        }
      }
    }
    if (hasDiscourseConstraints()) {
      document.discourse.addConstraintCandidates(cluster, candidates);
    }
    return candidates;
  }

  private boolean hasDiscourseConstraints() {
    return !(flags.USE_ROLE_SKIP || flags.USE_EXACTSTRINGMATCH || flags.USE_RELAXED_EXACTSTRINGMATCH
        || flags.USE_APPOSITION || flags.USE_WORDS_INCLUSION);
  }

  private void addPronounCandidates(Mention mention, CorefCluster cluster, Candidates candidates) {
    if (!isPronoun(mention) && !isPronoun(cluster.getRepresentativeMention())) {
      return;
    }
    boolean isLocal = mention.person != Person.I && mention.person != Person.YOU;
    int first = isLocal ? Math.max(mention.sentNum - MAX_PRONOUN_DISTANCE, 0) : 0;
    for (List<Mention> sentence : document.getOrderedMentions().subList(first, mention.sentNum + 1)) {
      for (Mention other : sentence) {
        CorefCluster otherCluster = document.corefClusters.get(other.corefClusterID);
        if (!document.isIncompatible(cluster, otherCluster) && Rules.entityAttributesAgree(cluster, otherCluster)) {
          candidates.addMention(other);
        }
      }
    }
  }

  private boolean isPronoun(Mention mention) {
    return mention.isPronominal() || dictionaries.allPronouns.contains(mention.spanToString());
  }

  /** Two clusters can match in a sieve for strings or heads only if a mention of each shares one of these. */
  private List<String> listStringKeys(Mention mention) {
    if (flags.USE_EXACTSTRINGMATCH) {
      return mention.isPronominal() ? List.of() : List.of(stripPossessive(mention.lowercaseNormalizedSpanString()));
    }
    if (flags.USE_RELAXED_EXACTSTRINGMATCH) {
      String text = mention.removePhraseAfterHead();
      return text.isEmpty() ? List.of() : List.of(stripPossessive(text));
    }
    if (flags.USE_RELAXED_HEADMATCH && !"O".equals(mention.nerString)) {
      return List.of(mention.headString, mention.nerString);
    }
    return flags.USE_INCLUSION_HEADMATCH || flags.USE_RELAXED_HEADMATCH ? List.of(mention.headString) : List.of();
  }

  private static String stripPossessive(String text) {
    return text.endsWith(POSSESSIVE) ? stripPossessive(text.substring(0, text.length() - POSSESSIVE.length())) : text;
  }
}
