// The method that this class replaces is package-private.
package edu.stanford.nlp.parser.lexparser;

import edu.stanford.nlp.parser.common.ParserConstraint;
import edu.stanford.nlp.util.DeltaIndex;
import java.util.Arrays;
import java.util.BitSet;

/**
 * CoreNLP's PCFG parser with a faster inside pass, for constraints that accept any label.
 *
 * <p>A binary score is a maximum of float sums, so the order of the rules and splits cannot change it. This pass
 * forms the same sums, but with the span's end in the innermost loop, which then reads contiguous memory. The
 * superclass scores the words and extracts the tree, and so breaks ties as usual.
 */
public final class ViterbiChart extends ExhaustivePCFGParser {
  private static final float IMPOSSIBLE = Float.NEGATIVE_INFINITY;

  private final Rules[] rulesByLeftChild;

  /** `rulesByLeftChild` is the result of `indexRules` for `grammar`. */
  public ViterbiChart(LexicalizedParser grammar, Rules[] rulesByLeftChild) {
    super(
        grammar.bg, grammar.ug, grammar.lex, grammar.getOp(), grammar.stateIndex,
        new DeltaIndex<>(grammar.wordIndex), grammar.tagIndex);
    this.rulesByLeftChild = rulesByLeftChild;
  }

  /** The binary rules that have one left child, as parallel arrays. */
  public static final class Rules {
    private final int[] parents;
    private final int[] rightChildren;
    private final float[] scores;

    private Rules(BinaryRule[] rules) {
      parents = new int[rules.length];
      rightChildren = new int[rules.length];
      scores = new float[rules.length];
      for (int index = 0; index < rules.length; index++) {
        parents[index] = rules[index].parent;
        rightChildren[index] = rules[index].rightChild;
        scores[index] = rules[index].score;
      }
    }
  }

  public static Rules[] indexRules(LexicalizedParser grammar) {
    Rules[] rules = new Rules[grammar.stateIndex.size()];
    Arrays.setAll(rules, state -> new Rules(grammar.bg.ruleListByLeftChild(state).toArray(new BinaryRule[0])));
    return rules;
  }

  /** The scores of the spans that have one start, by state and end. */
  private final class Row {
    final BitSet states = new BitSet(numStates);
    final float[][] scores = new float[numStates][];
    /** By state, the first and last end of a finished span; 0 if there is none. */
    final int[] firstEnds = new int[numStates];
    final int[] lastEnds = new int[numStates];

    float[] getScores(int state) {
      if (scores[state] == null) {
        scores[state] = new float[length + 1];
        Arrays.fill(scores[state], IMPOSSIBLE);
        states.set(state);
      }
      return scores[state];
    }
  }

  @Override
  void doInsideScores() {
    Row[] rows = new Row[length];
    for (int start = length - 1; start >= 0; start--) {
      rows[start] = new Row();
      for (int end = start + 1; end <= length; end++) {
        float[] cell = iScore[start][end];
        BitSet states = end == start + 1 ? findStates(cell) : fillCell(cell, rows[start], start, end);
        for (int state = states.nextSetBit(0); state >= 0; state = states.nextSetBit(state + 1)) {
          addSpan(rows[start], state, end, cell[state]);
          if (end < length) {
            applyBinaryRules(rulesByLeftChild[state], cell[state], rows[end], rows[start]);
          }
        }
      }
    }
  }

  private static BitSet findStates(float[] cell) {
    BitSet states = new BitSet(cell.length);
    for (int state = 0; state < cell.length; state++) {
      if (cell[state] > IMPOSSIBLE) {
        states.set(state);
      }
    }
    return states;
  }

  /** Move the span's binary scores from `row` to `cell`, apply the unary rules, and return the cell's states. */
  private BitSet fillCell(float[] cell, Row row, int start, int end) {
    BitSet states = new BitSet(numStates);
    boolean isAllowed = isSpanAllowed(start, end);
    for (int state = row.states.nextSetBit(0); state >= 0; state = row.states.nextSetBit(state + 1)) {
      float[] scores = row.scores[state];
      if (isAllowed && scores[end] > IMPOSSIBLE) {
        cell[state] = scores[end];
        states.set(state);
      }
      scores[end] = IMPOSSIBLE;
    }
    // In place and in ascending order, as in the superclass: another order would round differently.
    for (int state = states.nextSetBit(0); state >= 0; state = states.nextSetBit(state + 1)) {
      float childScore = cell[state];
      for (UnaryRule rule : ug.closedRulesByChild(state)) {
        if (childScore + rule.score > cell[rule.parent]) {
          cell[rule.parent] = childScore + rule.score;
          states.set(rule.parent);
        }
      }
    }
    return states;
  }

  private boolean isSpanAllowed(int start, int end) {
    for (ParserConstraint constraint : constraints) {
      boolean crossesStart = start < constraint.start && constraint.start < end && end < constraint.end;
      boolean crossesEnd = constraint.start < start && start < constraint.end && constraint.end < end;
      if (crossesStart || crossesEnd) {
        return false;
      }
    }
    // Only the root contains the boundary symbol.
    return end < length || start == 0;
  }

  private static void addSpan(Row row, int state, int end, float score) {
    row.getScores(state)[end] = score;
    if (row.firstEnds[state] == 0) {
      row.firstEnds[state] = end;
    }
    row.lastEnds[state] = end;
  }

  /** Combine one left child with every span of `rightRow`, which starts at the child's end. */
  private static void applyBinaryRules(Rules rules, float leftScore, Row rightRow, Row parentRow) {
    for (int index = 0; index < rules.parents.length; index++) {
      int rightChild = rules.rightChildren[index];
      int lastEnd = rightRow.lastEnds[rightChild];
      if (lastEnd == 0) {
        continue;
      }
      float partialScore = rules.scores[index] + leftScore;
      float[] rightScores = rightRow.scores[rightChild];
      float[] parentScores = parentRow.getScores(rules.parents[index]);
      for (int end = rightRow.firstEnds[rightChild]; end <= lastEnd; end++) {
        float score = partialScore + rightScores[end];
        if (score > parentScores[end]) {
          parentScores[end] = score;
        }
      }
    }
  }
}
