package j2n;

import edu.stanford.nlp.ling.CoreAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.AnswerAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.NumerizedTokensAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.SentencesAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.TextAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.TokensAnnotation;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.pipeline.Annotator;
import edu.stanford.nlp.pipeline.ParserAnnotator;
import edu.stanford.nlp.trees.Tree;
import edu.stanford.nlp.trees.TreeCoreAnnotations.TreeAnnotation;
import edu.stanford.nlp.util.CoreMap;
import edu.stanford.nlp.util.Lazy;
import edu.stanford.nlp.util.PropertiesUtils;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** An annotator that resolves coreference on the tags, entities and trees of the request. */
@SuppressWarnings("rawtypes")
abstract class Resolver implements Annotator {
  private static final Lazy<Annotator> HEAD_PARSER = Lazy.of(HeadParser::new);
  private static final Lazy<Annotator> STOCK_HEAD_PARSER =
      Lazy.of(() -> new ParserAnnotator("heads", new Properties()));

  /** False turns off the caches, the antecedent index and the faster head parser, as a check of the results. */
  final boolean reuse;

  Resolver(String name, Properties properties) {
    reuse = PropertiesUtils.getBool(properties, name + ".reuse");
  }

  /** Return the document's mentions and links. `syntax` has an entry for each sentence's tree. */
  abstract Response resolve(Annotation document, Request request, Map<Tree, Syntax> syntax) throws Exception;

  /** By default CoreNLP finds heads with the last parser loaded, so chains would depend on earlier requests. */
  Annotator getHeadParser() {
    return (reuse ? HEAD_PARSER : STOCK_HEAD_PARSER).get();
  }

  /** Return whether the request marks the token as animate. */
  static boolean isAnimate(CoreLabel head) {
    return "animate".equals(head.get(AnswerAnnotation.class));
  }

  @Override
  public void annotate(Annotation document) {
    Map<Tree, Syntax> syntax = new IdentityHashMap<>();
    for (CoreMap sentence : document.get(SentencesAnnotation.class)) {
      // In search of a speaker, CoreNLP takes a sentence's number of annotations for its length. With this
      // unused one, the number equals that in Stanford's runner.
      sentence.set(NumerizedTokensAnnotation.class, List.of());
      Tree tree = sentence.get(TreeAnnotation.class);
      List<CoreLabel> tokens = sentence.get(TokensAnnotation.class);
      syntax.put(tree, reuse ? Syntax.getShared(tree, tokens) : new Syntax());
    }
    Response response;
    try {
      response = resolve(document, new Request(document), syntax);
    } catch (Exception cause) {
      throw new IllegalStateException(cause);
    }
    // The client needs only the response, so it replaces the text and no annotation is serialised.
    for (Class key : new ArrayList<>(document.keySet())) {
      document.remove(key);
    }
    document.set(TextAnnotation.class, response.toString());
  }

  @Override
  public Set<Class<? extends CoreAnnotation>> requires() {
    return Set.of();
  }

  @Override
  public Set<Class<? extends CoreAnnotation>> requirementsSatisfied() {
    return Set.of();
  }
}
