package j2n;

import edu.stanford.nlp.ling.CoreAnnotations.DocDateAnnotation;
import edu.stanford.nlp.ling.CoreAnnotations.SentencesAnnotation;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.util.IntPair;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * The settings for one document, as written by `resolver_protocol.encode_request`.
 *
 * <p>They are part of the document because the server caches annotators: one that stored its properties
 * would apply them to later requests. They are in the date field, which no resolver reads.
 */
final class Request {
  /** The resolver's CoreNLP properties. */
  final Properties properties = new Properties();

  /** The OntoNotes genre and source, such as "nw/wsj", or an empty string. */
  final String source;

  /** For each sentence, the given mentions as (start, exclusive end); null if the resolver detects them. */
  final List<List<IntPair>> spans;

  Request(Annotation document) throws IOException {
    properties.load(new StringReader(document.remove(DocDateAnnotation.class)));
    source = (String) properties.remove("j2n.source");
    String mentions = (String) properties.remove("j2n.mentions");
    spans = mentions == null ? null : parseSpans(mentions, document.get(SentencesAnnotation.class).size());
  }

  private static List<List<IntPair>> parseSpans(String mentions, int sentenceCount) {
    List<List<IntPair>> spans = new ArrayList<>();
    while (spans.size() < sentenceCount) {
      spans.add(new ArrayList<>());
    }
    if (!mentions.isEmpty()) {
      for (String mention : mentions.split(",")) {
        String[] fields = mention.split(" ");
        IntPair span = new IntPair(Integer.parseInt(fields[1]), Integer.parseInt(fields[2]));
        spans.get(Integer.parseInt(fields[0])).add(span);
      }
    }
    return spans;
  }
}
