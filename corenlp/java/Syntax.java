package j2n;

import edu.stanford.nlp.dcoref.Mention;
import edu.stanford.nlp.ling.CoreAnnotations.SentenceIndexAnnotation;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.ling.IndexedWord;
import edu.stanford.nlp.semgraph.SemanticGraph;
import edu.stanford.nlp.semgraph.SemanticGraphFactory.Mode;
import edu.stanford.nlp.trees.GrammaticalRelation;
import edu.stanford.nlp.trees.GrammaticalStructure;
import edu.stanford.nlp.trees.PennTreebankLanguagePack;
import edu.stanford.nlp.trees.Tree;
import edu.stanford.nlp.trees.TypedDependency;
import edu.stanford.nlp.trees.UniversalEnglishGrammaticalStructure;
import edu.stanford.nlp.trees.UniversalSemanticHeadFinder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A cache of what depends on one sentence alone: its dependencies and dcoref's mentions.
 *
 * <p>They take most of dcoref's time, and the arms of a comparison share nearly every sentence.
 * It stores indexes and never tokens, because resolvers modify tokens.
 */
final class Syntax {
  /** The arms of a document are requested consecutively, so a few documents' sentences suffice. */
  private static final int MAX_CACHED_SENTENCES = 20_000;

  private static final Map<String, Syntax> CACHE = LruCache.createMap(MAX_CACHED_SENTENCES);

  private static final Predicate<String> NO_PUNCTUATION =
      new PennTreebankLanguagePack().punctuationTagRejectFilter();

  private final Map<List<Object>, List<Edge>> graphs = new ConcurrentHashMap<>();
  private final Map<List<Object>, List<MentionRecord>> mentions = new ConcurrentHashMap<>();

  /** Return the instance shared by all sentences with these words, tags, brackets and entities. */
  static Syntax getShared(Tree tree, List<CoreLabel> tokens) {
    String key = tree + tokens.stream().map(CoreLabel::ner).collect(Collectors.joining(" "));
    return CACHE.computeIfAbsent(key, absent -> new Syntax());
  }

  /** Return new dcoref mentions on `tree` and `tokens`. `detect` is called on a cache miss for its `settings`. */
  List<Mention> getMentions(List<Object> settings, Tree tree, List<CoreLabel> tokens, Supplier<List<Mention>> detect) {
    List<MentionRecord> records =
        mentions.computeIfAbsent(settings, absent -> MentionRecord.recordMentions(detect.get(), tree));
    return MentionRecord.restoreMentions(records, tree, tokens);
  }

  /** Return the tree's BASIC or ENHANCED dependencies as a graph whose nodes wrap `tokens`. */
  SemanticGraph createGraph(Tree tree, List<CoreLabel> tokens, Mode mode, boolean punctuation) {
    Map<Node, IndexedWord> words = new HashMap<>();
    List<TypedDependency> dependencies = new ArrayList<>();
    List<Object> key = List.of(mode, punctuation);
    for (Edge edge : graphs.computeIfAbsent(key, absent -> convertTree(tree, mode, punctuation))) {
      TypedDependency dependency = new TypedDependency(
          edge.relation,
          words.computeIfAbsent(edge.governor, node -> node.createWord(tokens)),
          words.computeIfAbsent(edge.dependent, node -> node.createWord(tokens)));
      if (edge.extra) {
        dependency.setExtra();
      }
      dependencies.add(dependency);
    }
    return new SemanticGraph(dependencies);
  }

  private static List<Edge> convertTree(Tree original, Mode mode, boolean punctuation) {
    Tree tree = original.deepCopy();
    // A word's hash code includes its sentence index, and the conversion depends on hash order.
    tree.getLeaves().forEach(leaf -> ((CoreLabel) leaf.label()).remove(SentenceIndexAnnotation.class));
    GrammaticalStructure structure = new UniversalEnglishGrammaticalStructure(
        tree, punctuation ? tag -> true : NO_PUNCTUATION, new UniversalSemanticHeadFinder(true));
    Collection<TypedDependency> dependencies = mode == Mode.ENHANCED
        ? structure.typedDependenciesEnhanced()
        : structure.typedDependencies(GrammaticalStructure.Extras.NONE);
    // One word may be several objects, and dcoref compares verbs with ==, so each object stays distinct.
    Map<IndexedWord, Node> nodes = new IdentityHashMap<>();
    return dependencies.stream().map(dependency -> new Edge(dependency, nodes)).collect(Collectors.toList());
  }

  /** An IndexedWord without its token. */
  private static final class Node {
    final int index;
    final int copy;
    final double position;

    Node(IndexedWord word) {
      index = word.index();
      copy = word.copyCount();
      position = word.pseudoPosition();
    }

    IndexedWord createWord(List<CoreLabel> tokens) {
      if (index == 0) {
        return IndexedWord.NO_WORD; // The root's governor, which the graph drops.
      }
      IndexedWord word = new IndexedWord(tokens.get(index - 1));
      word = copy == 0 ? word : word.makeSoftCopy(copy);
      if (position != index) {
        word.setPseudoPosition(position);
      }
      return word;
    }
  }

  private static final class Edge {
    final Node governor;
    final Node dependent;
    final GrammaticalRelation relation;
    final boolean extra;

    Edge(TypedDependency dependency, Map<IndexedWord, Node> nodes) {
      governor = nodes.computeIfAbsent(dependency.gov(), Node::new);
      dependent = nodes.computeIfAbsent(dependency.dep(), Node::new);
      relation = dependency.reln();
      extra = dependency.extra();
    }
  }
}
