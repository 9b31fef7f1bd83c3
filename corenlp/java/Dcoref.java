package j2n;

import edu.stanford.nlp.dcoref.CoNLL2011DocumentReader;
import edu.stanford.nlp.dcoref.Constants;
import edu.stanford.nlp.dcoref.Dictionaries;
import edu.stanford.nlp.dcoref.Document;
import edu.stanford.nlp.dcoref.Mention;
import edu.stanford.nlp.dcoref.SieveCoreferenceSystem;
import edu.stanford.nlp.ling.CoreAnnotations.SentenceIndexAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.SentencesAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.SpeakerAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.TokensAnnotation;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.semgraph.SemanticGraphCoreAnnotations.EnhancedDependenciesAnnotation;
import edu.stanford.nlp.semgraph.SemanticGraphFactory.Mode;
import edu.stanford.nlp.trees.Tree;
import edu.stanford.nlp.trees.TreeCoreAnnotations.TreeAnnotation;
import edu.stanford.nlp.util.CoreMap;
import edu.stanford.nlp.util.IntPair;
import edu.stanford.nlp.util.PropertiesUtils;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * dcoref as Stanford's CoNLL-2011 runner drives it, which is the source of the published figures.
 *
 * <p>The stock `dcoref` annotator differs on nearly every document; the comments give the differences.
 */
public final class Dcoref extends Resolver {
  private static final FutureTask<SieveSystem> SYSTEM = new FutureTask<>(SieveSystem::new);

  public Dcoref(String name, Properties properties) {
    super(name, properties);
    // Load the dictionaries while the first trees are converted. A FutureTask runs only once.
    new Thread(SYSTEM).start();
  }

  static String formatSpan(Mention mention) {
    return Response.formatSpan(mention.sentNum, mention.startIndex, mention.endIndex);
  }

  @Override
  Response resolve(Annotation annotation, Request request, Map<Tree, Syntax> syntax) throws Exception {
    List<CoreMap> sentences = annotation.get(SentencesAnnotation.class);
    sentences.forEach(sentence -> prepareSentence(sentence, syntax.get(sentence.get(TreeAnnotation.class))));
    Response response = new Response();
    SieveSystem system = SYSTEM.get().copyWith(request.properties, response, reuse);
    Dictionaries dictionaries = system.dictionaries();
    List<List<Mention>> mentions = findMentions(sentences, request, syntax, dictionaries);
    mentions.stream().flatMap(List::stream).filter(mention -> isAnimate(mention.headWord)).forEach(mention -> {
      mention.animacy = Dictionaries.Animacy.ANIMATE;
      mention.gender = Dictionaries.Gender.UNKNOWN;
    });

    // An empty key, unlike null, numbers the mentions as the runner does for a blank coreference column.
    List<List<Mention>> emptyKey = Collections.nCopies(sentences.size(), List.of());
    Document document = reuse
        ? new IndexedDocument(annotation, mentions, emptyKey, dictionaries)
        : new Document(annotation, mentions, emptyKey, dictionaries);
    // Generic mentions (bare plurals, "you know") are excluded from chains only in a CoNLL document.
    document.conllDoc = new CoNLL2011DocumentReader.Document();
    Fields.set(Document.class, "acronymCache", document, new AcronymCache());
    system.coref(document);
    addMentions(document, response);
    return response;
  }

  private static void prepareSentence(CoreMap sentence, Syntax syntax) {
    List<CoreLabel> tokens = sentence.get(TokensAnnotation.class);
    for (CoreLabel token : tokens) {
      // The runner's tokens all have a speaker, possibly empty, and no sentence index.
      token.set(SpeakerAnnotation.class, token.getString(SpeakerAnnotation.class));
      token.remove(SentenceIndexAnnotation.class);
    }
    Tree tree = sentence.get(TreeAnnotation.class);
    sentence.set(EnhancedDependenciesAnnotation.class, syntax.createGraph(tree, tokens, Mode.ENHANCED, false));
  }

  /** Return the mentions by sentence, with consecutive ids. */
  private List<List<Mention>> findMentions(
      List<CoreMap> sentences, Request request, Map<Tree, Syntax> syntax, Dictionaries dictionaries) {
    boolean predictsSingletons = PropertiesUtils.getBool(request.properties, Constants.SINGLETON_PROP, true);
    MentionDetector detector = new MentionDetector(dictionaries, getHeadParser(), predictsSingletons);
    List<List<Mention>> mentionsBySentence = new ArrayList<>();
    int firstId = 0;
    for (CoreMap sentence : sentences) {
      List<IntPair> spans = request.spans == null ? null : request.spans.get(mentionsBySentence.size());
      Tree tree = sentence.get(TreeAnnotation.class);
      Supplier<List<Mention>> detect = () -> detector.findMentions(sentence, spans);
      List<Object> settings = Arrays.asList(predictsSingletons, spans);
      List<Mention> mentions = reuse
          ? syntax.get(tree).getMentions(settings, tree, sentence.get(TokensAnnotation.class), detect)
          : detect.get();
      for (Mention mention : mentions) {
        mention.mentionID += firstId;
      }
      firstId += mentions.size();
      mentionsBySentence.add(mentions);
    }
    return mentionsBySentence;
  }

  private static void addMentions(Document document, Response response) {
    List<List<Mention>> mentions = document.getOrderedMentions();
    // The chains that coref() returns lack some of the mentions that the runner prints.
    Set<Mention> chained = new HashSet<>();
    SieveCoreferenceSystem.filterMentionsWithSingletonClusters(document, mentions).forEach(chained::addAll);
    mentions.stream().flatMap(List::stream).forEach(mention -> response.addMention(
        formatSpan(mention), chained.contains(mention) ? mention.corefClusterID : Response.NO_CHAIN,
        mention.headIndex, mention.mentionType, mention.number, mention.gender, mention.animacy, mention.person,
        mention.nerString, mention.generic, mention.isSingleton));
  }
}
