package j2n;

/** A resolver's mentions and links as tab-separated rows, which `resolver_protocol.decode_response` reads. */
final class Response {
  /** The chain of a mention that is in none. */
  static final int NO_CHAIN = -1;

  private final StringBuilder rows = new StringBuilder();

  /** Format a mention's position; `end` is exclusive. */
  static String formatSpan(int sentence, int start, int end) {
    return sentence + " " + start + " " + end;
  }

  /** Add a mention. `features` are the fields of `trace.MentionFeatures` that follow `span`, in order. */
  void addMention(String span, int chain, Object... features) {
    rows.append("mention\t").append(span).append('\t').append(chain);
    for (Object feature : features) {
      rows.append('\t').append(String.valueOf(feature).replace('\t', ' ').replace('\n', ' '));
    }
    rows.append('\n');
  }

  void addLink(String mentionSpan, String antecedentSpan, String sieve) {
    rows.append(String.join("\t", "link", mentionSpan, antecedentSpan, sieve)).append('\n');
  }

  @Override
  public String toString() {
    return rows.toString();
  }
}
