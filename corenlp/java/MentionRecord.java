package j2n;

import edu.stanford.nlp.dcoref.Mention;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.ling.IndexedWord;
import edu.stanford.nlp.trees.Tree;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** All that dcoref's sieves read of a detected mention, with indexes in place of tokens, nodes and mentions. */
final class MentionRecord {
  private final Mention features = new Mention();
  private final int nodeIndex;
  private final int[] appositions;
  private final int[] predicateNominatives;
  private final int[] relativePronouns;

  private MentionRecord(Mention mention, List<Mention> mentions, Map<Tree, Integer> nodeIndexes) {
    copyFeatures(mention, features);
    nodeIndex = nodeIndexes.get(mention.mentionSubTree);
    appositions = findIndexes(mention.appositions, mentions);
    predicateNominatives = findIndexes(mention.predicateNominatives, mentions);
    relativePronouns = findIndexes(mention.relativePronouns, mentions);
  }

  /** Record the mentions of the sentence that has `tree`. */
  static List<MentionRecord> recordMentions(List<Mention> mentions, Tree tree) {
    Map<Tree, Integer> nodeIndexes = new IdentityHashMap<>();
    tree.preOrderNodeList().forEach(node -> nodeIndexes.put(node, nodeIndexes.size()));
    // The sieves compare only the identity of verbs, and the original would retain its token.
    Map<IndexedWord, IndexedWord> verbs = new IdentityHashMap<>();
    List<MentionRecord> records = new ArrayList<>();
    for (Mention mention : mentions) {
      MentionRecord record = new MentionRecord(mention, mentions, nodeIndexes);
      if (mention.dependingVerb != null) {
        record.features.dependingVerb = verbs.computeIfAbsent(mention.dependingVerb, verb -> new IndexedWord());
      }
      records.add(record);
    }
    return records;
  }

  /** Return new mentions for a sentence that equals the recorded one. */
  static List<Mention> restoreMentions(List<MentionRecord> records, Tree tree, List<CoreLabel> tokens) {
    List<Tree> nodes = tree.preOrderNodeList();
    List<Mention> mentions = new ArrayList<>();
    for (MentionRecord record : records) {
      Mention mention = new Mention();
      copyFeatures(record.features, mention);
      mention.contextParseTree = tree;
      mention.mentionSubTree = nodes.get(record.nodeIndex);
      mention.sentenceWords = tokens;
      mention.originalSpan = new ArrayList<>(tokens.subList(mention.startIndex, mention.endIndex));
      mention.headWord = tokens.get(mention.headIndex);
      mention.spanToString(); // This sets a field that lowercaseNormalizedSpanString reads without a check.
      mentions.add(mention);
    }
    for (int index = 0; index < records.size(); index++) {
      MentionRecord record = records.get(index);
      Mention mention = mentions.get(index);
      addRelated(record.appositions, mentions, mention::addApposition);
      addRelated(record.predicateNominatives, mentions, mention::addPredicateNominatives);
      addRelated(record.relativePronouns, mentions, mention::addRelativePronoun);
    }
    return mentions;
  }

  private static int[] findIndexes(Set<Mention> related, List<Mention> mentions) {
    return related == null ? new int[0] : related.stream().mapToInt(mentions::indexOf).toArray();
  }

  private static void addRelated(int[] indexes, List<Mention> mentions, Consumer<Mention> addMention) {
    for (int index : indexes) {
      addMention.accept(mentions.get(index));
    }
  }

  private static void copyFeatures(Mention source, Mention target) {
    target.mentionID = source.mentionID;
    target.startIndex = source.startIndex;
    target.endIndex = source.endIndex;
    target.headIndex = source.headIndex;
    target.headString = source.headString;
    target.nerString = source.nerString;
    target.mentionType = source.mentionType;
    target.number = source.number;
    target.gender = source.gender;
    target.animacy = source.animacy;
    target.person = source.person;
    target.generic = source.generic;
    target.isSingleton = source.isSingleton;
    target.dependingVerb = source.dependingVerb;
    target.isSubject = source.isSubject;
    target.isDirectObject = source.isDirectObject;
    target.isIndirectObject = source.isIndirectObject;
    target.isPrepositionObject = source.isPrepositionObject;
  }
}
