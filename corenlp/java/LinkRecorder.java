package j2n;

import edu.stanford.nlp.coref.data.CorefCluster;
import edu.stanford.nlp.coref.data.Document;
import edu.stanford.nlp.coref.data.Mention;
import java.util.HashMap;

/**
 * Records the links of a learned algorithm, which has no callback for them.
 *
 * <p>Each link goes through `CorefUtils.mergeCoreferenceClusters`, which looks up the antecedent, then the
 * mention, and removes a cluster if it merges them. The document's two maps observe those calls.
 */
@SuppressWarnings("serial")
final class LinkRecorder {
  private Mention previousLookup;
  private Mention lastLookup;

  /** Replace the maps of `document`, which must not have been preprocessed yet. */
  LinkRecorder(Document document, Response response) {
    document.predictedMentionsByID = new HashMap<Integer, Mention>() {
      @Override
      public Mention get(Object id) {
        previousLookup = lastLookup;
        lastLookup = super.get(id);
        return lastLookup;
      }
    };
    document.corefClusters = new HashMap<Integer, CorefCluster>() {
      @Override
      public CorefCluster remove(Object id) {
        response.addLink(Learned.formatSpan(lastLookup), Learned.formatSpan(previousLookup), "");
        return super.remove(id);
      }
    };
  }
}
