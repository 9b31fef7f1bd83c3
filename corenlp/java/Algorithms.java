package j2n;

import edu.stanford.nlp.coref.CorefAlgorithm;
import edu.stanford.nlp.coref.CorefProperties;
import edu.stanford.nlp.coref.data.Dictionaries;
import edu.stanford.nlp.coref.fastneural.FastNeuralCorefAlgorithm;
import edu.stanford.nlp.coref.fastneural.FastNeuralCorefProperties;
import edu.stanford.nlp.coref.neural.NeuralCorefAlgorithm;
import edu.stanford.nlp.coref.neural.NeuralCorefProperties;
import edu.stanford.nlp.coref.statistical.Clusterer;
import edu.stanford.nlp.coref.statistical.ClustererDataLoader.ClustererDoc;
import edu.stanford.nlp.coref.statistical.ClusteringCorefAlgorithm;
import edu.stanford.nlp.coref.statistical.StatisticalCorefAlgorithm;
import edu.stanford.nlp.coref.statistical.StatisticalCorefProperties;
import edu.stanford.nlp.util.Pair;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;

/** The learned algorithms. Each model is loaded once, and each request configures a shallow copy. */
final class Algorithms {
  private static final Map<List<Object>, Configurable> LOADED = new HashMap<>();

  private Algorithms() {}

  static synchronized CorefAlgorithm create(Properties properties, Dictionaries dictionaries)
      throws CloneNotSupportedException {
    List<Object> key = List.of(CorefProperties.algorithm(properties), CorefProperties.conll(properties));
    return LOADED.computeIfAbsent(key, absent -> load(properties, dictionaries)).copyWith(properties);
  }

  private static Configurable load(Properties properties, Dictionaries dictionaries) {
    switch (CorefProperties.algorithm(properties)) {
      case STATISTICAL:
        return new Statistical(properties, dictionaries);
      case NEURAL:
        return new Neural(properties, dictionaries);
      case FASTNEURAL:
        return new FastNeural(properties, dictionaries);
      default:
        CorefAlgorithm clustering = new ClusteringCorefAlgorithm(properties, dictionaries);
        Fields.set(ClusteringCorefAlgorithm.class, "clusterer", clustering, new IsolatedClusterer(properties));
        return ignored -> clustering;
    }
  }

  private interface Configurable {
    CorefAlgorithm copyWith(Properties properties) throws CloneNotSupportedException;
  }

  /** Set the two distance limits of `copy` and the field named `name`, and return `copy`. */
  private static CorefAlgorithm configure(Object copy, Properties properties, String name, Object value) {
    Class<?> owner = copy.getClass().getSuperclass();
    Fields.set(owner, "maxMentionDistance", copy, CorefProperties.maxMentionDistance(properties));
    Fields.set(
        owner, "maxMentionDistanceWithStringMatch", copy,
        CorefProperties.maxMentionDistanceWithStringMatch(properties));
    Fields.set(owner, name, copy, value);
    return (CorefAlgorithm) copy;
  }

  private static final class Statistical extends StatisticalCorefAlgorithm implements Configurable, Cloneable {
    Statistical(Properties properties, Dictionaries dictionaries) {
      super(properties, dictionaries);
    }

    @Override
    public CorefAlgorithm copyWith(Properties properties) throws CloneNotSupportedException {
      double[] values = StatisticalCorefProperties.pairwiseScoreThresholds(properties);
      // Keyed by whether the antecedent and the mention are pronouns.
      Map<Pair<Boolean, Boolean>, Double> thresholds = Map.of(
          new Pair<>(true, true), values[0],
          new Pair<>(true, false), values[1],
          new Pair<>(false, true), values[2],
          new Pair<>(false, false), values[3]);
      return configure(clone(), properties, "thresholds", thresholds);
    }
  }

  private static final class Neural extends NeuralCorefAlgorithm implements Configurable, Cloneable {
    Neural(Properties properties, Dictionaries dictionaries) {
      super(properties, dictionaries);
    }

    @Override
    public CorefAlgorithm copyWith(Properties properties) throws CloneNotSupportedException {
      return configure(clone(), properties, "greedyness", NeuralCorefProperties.greedyness(properties));
    }
  }

  private static final class FastNeural extends FastNeuralCorefAlgorithm implements Configurable, Cloneable {
    FastNeural(Properties properties, Dictionaries dictionaries) {
      super(properties, dictionaries);
    }

    @Override
    public CorefAlgorithm copyWith(Properties properties) throws CloneNotSupportedException {
      return configure(clone(), properties, "greedyness", FastNeuralCorefProperties.greedyness(properties));
    }
  }

  /**
   * Clusters each document as if it were the first in the JVM.
   *
   * <p>Clusterer has a static feature cache whose keys omit the document, so it would apply one document's
   * features to the next.
   */
  private static final class IsolatedClusterer extends Clusterer {
    IsolatedClusterer(Properties properties) {
      super(StatisticalCorefProperties.clusteringModelPath(properties));
    }

    @Override
    public List<Pair<Integer, Integer>> getClusterMerges(ClustererDoc document) {
      synchronized (Clusterer.class) {
        ((Map<?, ?>) Fields.get(Clusterer.class, "featuresCache", null)).clear();
        ((Map<?, ?>) Fields.get(Cluster.class, "MENTION_HASHES", null)).clear();
        ((Random) Fields.get(Cluster.class, "RANDOM", null)).setSeed(0);
        return super.getClusterMerges(document);
      }
    }
  }
}
