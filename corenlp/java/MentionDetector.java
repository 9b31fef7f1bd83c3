package j2n;

import edu.stanford.nlp.classify.LogisticClassifier;
import edu.stanford.nlp.dcoref.Dictionaries;
import edu.stanford.nlp.dcoref.Mention;
import edu.stanford.nlp.dcoref.MentionExtractor;
import edu.stanford.nlp.dcoref.RuleBasedCorefMentionFinder;
import edu.stanford.nlp.dcoref.SieveCoreferenceSystem;
import edu.stanford.nlp.ling.CoreAnnotations.SentencesAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.TokensAnnotation;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.pipeline.Annotator;
import edu.stanford.nlp.pipeline.DefaultPaths;
import edu.stanford.nlp.semgraph.SemanticGraphCoreAnnotations.EnhancedDependenciesAnnotation;
import edu.stanford.nlp.trees.Tree;
import edu.stanford.nlp.trees.TreeCoreAnnotations.TreeAnnotation;
import edu.stanford.nlp.util.CoreMap;
import edu.stanford.nlp.util.IntPair;
import java.util.ArrayList;
import java.util.List;

/** Finds a sentence's mentions and their features with dcoref's rules, none of which reads another sentence. */
final class MentionDetector extends MentionExtractor {
  private static final LogisticClassifier<String, String> SINGLETON_PREDICTOR =
      SieveCoreferenceSystem.getSingletonPredictorFromSerializedFile(DefaultPaths.DEFAULT_DCOREF_SINGLETON_MODEL);

  private final Finder finder = new Finder();

  MentionDetector(Dictionaries dictionaries, Annotator headParser, boolean predictsSingletons) {
    super(dictionaries, null);
    mentionFinder = finder;
    Fields.set(RuleBasedCorefMentionFinder.class, "parserProcessor", finder, headParser);
    // The stock annotator loads the singleton predictor and never applies it.
    singletonPredictor = predictsSingletons ? SINGLETON_PREDICTOR : null;
  }

  /** Return the mentions in the order of the sieves, with ids from 0. If `spans` is not null, it gives them. */
  List<Mention> findMentions(CoreMap sentence, List<IntPair> spans) {
    Annotation document = new Annotation("");
    document.set(SentencesAnnotation.class, List.of(sentence));
    List<List<Mention>> unordered = spans == null
        ? finder.extractPredictedMentions(document, -1, dictionaries)
        : finder.createGivenMentions(sentence, spans);
    List<List<CoreLabel>> words = List.of(sentence.get(TokensAnnotation.class));
    List<Tree> trees = List.of(sentence.get(TreeAnnotation.class));
    try {
      return arrange(document, words, trees, unordered, true).get(0);
    } catch (Exception cause) {
      throw new IllegalStateException(cause);
    }
  }

  private static final class Finder extends RuleBasedCorefMentionFinder {
    /** As with the runner's gold mentions, none is filtered out and no bare plural is marked generic. */
    List<List<Mention>> createGivenMentions(CoreMap sentence, List<IntPair> spans) {
      List<Mention> mentions = new ArrayList<>();
      for (IntPair span : spans) {
        int start = span.getSource();
        int end = span.getTarget();
        List<CoreLabel> tokens = new ArrayList<>(sentence.get(TokensAnnotation.class).subList(start, end));
        mentions.add(
            new Mention(mentions.size(), start, end, sentence.get(EnhancedDependenciesAnnotation.class), tokens));
      }
      sentence.get(TreeAnnotation.class).indexLeaves();
      findHead(sentence, mentions);
      return List.of(mentions);
    }
  }
}
