package j2n;

import edu.stanford.nlp.coref.CorefProperties;
import edu.stanford.nlp.coref.data.Dictionaries;
import edu.stanford.nlp.coref.data.Document;
import edu.stanford.nlp.coref.data.DocumentPreprocessor;
import edu.stanford.nlp.coref.data.InputDoc;
import edu.stanford.nlp.coref.data.Mention;
import edu.stanford.nlp.coref.docreader.CoNLLDocumentReader.CoNLLDocument;
import edu.stanford.nlp.coref.md.CorefMentionFinder;
import edu.stanford.nlp.coref.md.DependencyCorefMentionFinder;
import edu.stanford.nlp.coref.md.RuleBasedCorefMentionFinder;
import edu.stanford.nlp.ling.CoreAnnotations.SentenceIndexAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.SentencesAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.SpeakerAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.TokensAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.UseMarkedDiscourseAnnotation;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.semgraph.SemanticGraphCoreAnnotations.BasicDependenciesAnnotation;
import edu.stanford.nlp.semgraph.SemanticGraphCoreAnnotations.EnhancedDependenciesAnnotation;
import edu.stanford.nlp.semgraph.SemanticGraphFactory.Mode;
import edu.stanford.nlp.trees.Tree;
import edu.stanford.nlp.trees.TreeCoreAnnotations.TreeAnnotation;
import edu.stanford.nlp.util.CoreMap;
import edu.stanford.nlp.util.IntPair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * CoreNLP's learned resolvers, selected by `coref.algorithm`.
 *
 * <p>It follows the stock `coref` annotator or, with `coref.conll`, Stanford's CoNLL-2012 runner. Neither
 * accepts animacy marks, and the annotator cannot start from given trees.
 */
public final class Learned extends Resolver {
  private static Dictionaries dictionaries;
  private static CorefMentionFinder dependencyFinder;

  public Learned(String name, Properties properties) throws ClassNotFoundException, IOException {
    super(name, properties);
    synchronized (Learned.class) {
      if (dictionaries == null) {
        dictionaries = new Dictionaries(new Properties());
      }
    }
  }

  static String formatSpan(Mention mention) {
    return Response.formatSpan(mention.sentNum, mention.startIndex, mention.endIndex);
  }

  @Override
  Response resolve(Annotation annotation, Request request, Map<Tree, Syntax> syntax) throws Exception {
    Properties properties = request.properties;
    boolean isConll = CorefProperties.conll(properties);
    for (CoreMap sentence : annotation.get(SentencesAnnotation.class)) {
      prepareSentence(sentence, syntax.get(sentence.get(TreeAnnotation.class)), isConll);
    }
    List<CoreLabel> tokens = annotation.get(TokensAnnotation.class);
    if (isConll || tokens.stream().anyMatch(token -> token.containsKey(SpeakerAnnotation.class))) {
      annotation.set(UseMarkedDiscourseAnnotation.class, true);
    }

    CorefMentionFinder finder = CorefProperties.useConstituencyParse(properties)
        ? new MentionFinder(properties)
        : getDependencyFinder(properties);
    List<List<Mention>> mentions = request.spans == null
        ? finder.findMentions(annotation, dictionaries, properties)
        : createGivenMentions(annotation, request.spans, finder);
    InputDoc input = isConll
        ? new InputDoc(annotation, Map.of("DOC_ID", request.source), null, new CoNLLDocument())
        : new InputDoc(annotation, null, null);
    Document document = new Document(input, mentions);
    Response response = new Response();
    new LinkRecorder(document, response);
    DocumentPreprocessor.preprocess(document, dictionaries, null, CorefProperties.getHeadFinder(properties));
    mentions.stream().flatMap(List::stream).filter(mention -> isAnimate(mention.headWord)).forEach(mention -> {
      mention.animacy = Dictionaries.Animacy.ANIMATE;
      mention.gender = Dictionaries.Gender.UNKNOWN;
    });
    Algorithms.create(properties, dictionaries).runCoref(document);
    addMentions(document, response);
    return response;
  }

  /** Leave the sentence as Stanford's CoNLL reader would if `isConll`, and otherwise as a parser would. */
  private static void prepareSentence(CoreMap sentence, Syntax syntax, boolean isConll) {
    List<CoreLabel> tokens = sentence.get(TokensAnnotation.class);
    Tree tree = sentence.get(TreeAnnotation.class);
    if (isConll) {
      tokens.forEach(token -> token.remove(SentenceIndexAnnotation.class));
    } else {
      tree.setValue("ROOT"); // The root's label is part of some features.
    }
    tree.indexSpans(0);
    boolean punctuation = !isConll;
    sentence.set(BasicDependenciesAnnotation.class, syntax.createGraph(tree, tokens, Mode.BASIC, punctuation));
    sentence.set(EnhancedDependenciesAnnotation.class, syntax.createGraph(tree, tokens, Mode.ENHANCED, punctuation));
  }

  private static synchronized CorefMentionFinder getDependencyFinder(Properties properties)
      throws ClassNotFoundException, IOException {
    if (dependencyFinder == null) {
      dependencyFinder = new DependencyCorefMentionFinder(properties);
    }
    return dependencyFinder;
  }

  private static List<List<Mention>> createGivenMentions(
      Annotation annotation, List<List<IntPair>> spans, CorefMentionFinder finder) {
    List<List<Mention>> mentionsBySentence = new ArrayList<>();
    for (CoreMap sentence : annotation.get(SentencesAnnotation.class)) {
      List<CoreLabel> tokens = sentence.get(TokensAnnotation.class);
      List<Mention> mentions = new ArrayList<>();
      for (IntPair span : spans.get(mentionsBySentence.size())) {
        int start = span.getSource();
        int end = span.getTarget();
        // DocumentPreprocessor sets the id and both dependency graphs.
        mentions.add(new Mention(-1, start, end, tokens, null, null, new ArrayList<>(tokens.subList(start, end))));
      }
      sentence.get(TreeAnnotation.class).indexLeaves();
      finder.findHead(sentence, mentions);
      mentionsBySentence.add(mentions);
    }
    return mentionsBySentence;
  }

  private static void addMentions(Document document, Response response) {
    document.getOrderedMentions().stream().flatMap(List::stream).forEach(mention -> {
      boolean isChained = document.corefClusters.get(mention.corefClusterID).getCorefMentions().size() > 1;
      // The last two features are rules of dcoref alone.
      response.addMention(
          formatSpan(mention), isChained ? mention.corefClusterID : Response.NO_CHAIN,
          mention.headIndex, mention.mentionType, mention.number, mention.gender, mention.animacy, mention.person,
          mention.nerString, false, false);
    });
  }

  private final class MentionFinder extends RuleBasedCorefMentionFinder {
    MentionFinder(Properties properties) {
      super(CorefProperties.getHeadFinder(properties), properties);
      parserProcessor = getHeadParser();
    }
  }
}
