package j2n;

import edu.stanford.nlp.dcoref.CorefCluster;
import edu.stanford.nlp.dcoref.Dictionaries;
import edu.stanford.nlp.dcoref.Document;
import edu.stanford.nlp.dcoref.Mention;
import edu.stanford.nlp.pipeline.Annotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Logger;

/** dcoref's document with the indexes of its mentions, and with merges that do not scan all cluster pairs. */
@SuppressWarnings("serial")
final class IndexedDocument extends Document {
  final List<Mention> mentions = new ArrayList<>();
  final DiscourseIndex discourse;
  /** A symmetric relation on cluster ids. The id of a merged cluster may stay, because it is never used again. */
  private final Map<Integer, Set<Integer>> incompatibleIds = new HashMap<>();

  IndexedDocument(
      Annotation annotation, List<List<Mention>> predicted, List<List<Mention>> key, Dictionaries dictionaries) {
    super(annotation, predicted, key, dictionaries);
    predicted.forEach(mentions::addAll);
    discourse = new DiscourseIndex(this, mentions, dictionaries);
    corefClusters.replaceAll((id, cluster) -> new UnloggedCluster(id, cluster.getCorefMentions()));
  }

  @Override
  public boolean isIncompatible(CorefCluster first, CorefCluster second) {
    return incompatibleIds.getOrDefault(first.getClusterID(), Set.of()).contains(second.getClusterID());
  }

  @Override
  public void addIncompatible(Mention first, Mention second) {
    addIncompatibleIds(first.corefClusterID, second.corefClusterID);
  }

  @Override
  public void mergeIncompatibles(CorefCluster target, CorefCluster source) {
    for (int id : List.copyOf(incompatibleIds.getOrDefault(source.getClusterID(), Set.of()))) {
      addIncompatibleIds(id, target.getClusterID());
    }
  }

  private void addIncompatibleIds(int first, int second) {
    incompatibleIds.computeIfAbsent(first, absent -> new HashSet<>()).add(second);
    incompatibleIds.computeIfAbsent(second, absent -> new HashSet<>()).add(first);
  }

  /** At each merge dcoref formats all mentions of both clusters, for a log level that is disabled. */
  private static final class UnloggedCluster extends CorefCluster {
    UnloggedCluster(int id, Set<Mention> mentions) {
      super(id, mentions);
    }

    @Override
    public void printCorefCluster(Logger logger) {}
  }
}
