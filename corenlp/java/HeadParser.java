package j2n;

import edu.stanford.nlp.ling.CoreAnnotations.TokensAnnotation;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.parser.common.ParserQuery;
import edu.stanford.nlp.parser.lexparser.LexicalizedParser;
import edu.stanford.nlp.parser.lexparser.LexicalizedParserQuery;
import edu.stanford.nlp.parser.lexparser.ViterbiChart;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.pipeline.ParserAnnotator;
import edu.stanford.nlp.trees.Tree;
import edu.stanford.nlp.trees.TreeCoreAnnotations.TreeAnnotation;
import edu.stanford.nlp.trees.Trees;
import edu.stanford.nlp.util.CoreMap;
import edu.stanford.nlp.util.PropertiesUtils;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Parses "It was MENTION ." to find the head of a mention that is not a constituent.
 *
 * <p>It gives the default PCFG's trees, without the five dependency graphs that the stock annotator adds.
 */
final class HeadParser extends ParserAnnotator {
  private static final int MAX_CACHED_TREES = 10_000;

  /** By words and tags. Names recur, and a retagged word changes few of its sentence's mentions. */
  private final Map<List<String>, Tree> trees = LruCache.createMap(MAX_CACHED_TREES);

  HeadParser() {
    super("heads", PropertiesUtils.asProperties("heads.buildgraphs", "false"));
    LexicalizedParser stock = (LexicalizedParser) Fields.get(ParserAnnotator.class, "parser", this);
    Fields.set(ParserAnnotator.class, "parser", this, new Grammar(stock));
  }

  @Override
  protected void doOneSentence(Annotation document, CoreMap sentence) {
    List<CoreLabel> tokens = sentence.get(TokensAnnotation.class);
    List<String> key = new ArrayList<>();
    tokens.forEach(token -> Collections.addAll(key, token.word(), token.tag()));
    Tree cached = trees.get(key);
    if (cached == null) {
      super.doOneSentence(document, sentence);
      Tree tree = sentence.get(TreeAnnotation.class);
      // The leaves of a failed parse are not the tokens.
      if (tree.getLeaves().get(0).label() == tokens.get(0)) {
        trees.put(key, tree.deepCopy());
      }
    } else {
      Tree tree = cached.deepCopy();
      Trees.setLeafLabels(tree, tokens);
      sentence.set(TreeAnnotation.class, tree);
    }
    // Building the graphs would have numbered the added words, and head finding reads those numbers.
    sentence.get(TreeAnnotation.class).indexLeaves(false);
  }

  @SuppressWarnings("serial")
  private static final class Grammar extends LexicalizedParser {
    private final ViterbiChart.Rules[] rules;

    Grammar(LexicalizedParser stock) {
      super(
          stock.lex, stock.bg, stock.ug, stock.dg, stock.stateIndex, stock.wordIndex, stock.tagIndex, stock.getOp());
      rules = ViterbiChart.indexRules(stock);
    }

    @Override
    public ParserQuery parserQuery() {
      ParserQuery query = super.parserQuery();
      Fields.set(LexicalizedParserQuery.class, "pparser", query, new ViterbiChart(this, rules));
      return query;
    }
  }
}
