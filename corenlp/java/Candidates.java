package j2n;

import edu.stanford.nlp.dcoref.CorefCluster;
import edu.stanford.nlp.dcoref.Document;
import edu.stanford.nlp.dcoref.Mention;
import java.util.BitSet;
import java.util.Collection;

/** The antecedents that a sieve has to compare with one cluster, and their sentences. */
final class Candidates {
  private final Document document;
  private final int clusterId;
  private final BitSet sentences = new BitSet();
  private final BitSet mentionIds = new BitSet();
  private final BitSet clusterIds = new BitSet();

  Candidates(Document document, CorefCluster cluster) {
    this.document = document;
    clusterId = cluster.getClusterID();
  }

  void addMention(Mention mention) {
    if (mention.corefClusterID != clusterId) {
      sentences.set(mention.sentNum);
      mentionIds.set(mention.mentionID);
    }
  }

  void addMentions(Collection<Mention> mentions) {
    mentions.forEach(this::addMention);
  }

  /** Add all mentions that are in a cluster with `member`. */
  void addCluster(Mention member) {
    if (member.corefClusterID != clusterId && !clusterIds.get(member.corefClusterID)) {
      clusterIds.set(member.corefClusterID);
      addMentions(document.corefClusters.get(member.corefClusterID).getCorefMentions());
    }
  }

  void addClusters(Collection<Mention> members) {
    members.forEach(this::addCluster);
  }

  boolean containsMention(Mention mention) {
    return mentionIds.get(mention.mentionID);
  }

  boolean containsSentence(int sentenceIndex) {
    return sentences.get(sentenceIndex);
  }

  boolean hasSentenceUpTo(int sentenceIndex) {
    return sentences.previousSetBit(sentenceIndex) >= 0;
  }
}
