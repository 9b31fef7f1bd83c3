from corenlp import preloading, steps
from corenlp.resolution import ResolutionStep
from corenlp.server import Server

STEPS = (steps.POS_STEP, steps.ENTITY_STEP, steps.create_parsing_step("sr"), ResolutionStep())


def test_every_sample_is_annotated_without_an_error(server, monkeypatch):
    annotate, annotators = server.annotate, []

    def record_request(message, properties, jars):
        response = annotate(message, properties, jars)
        annotators.append(properties["annotators"])
        return response

    server.start(STEPS[2].jars)
    monkeypatch.setattr(server, "annotate", record_request)
    for thread in preloading.preload_models(server, STEPS):
        thread.join()
    assert sorted(annotators) == sorted(step.properties["annotators"] for step in STEPS)


def test_a_failure_is_left_to_the_requests_of_the_step(monkeypatch):
    errors = []
    monkeypatch.setattr("threading.excepthook", errors.append)
    server = Server()
    server.close()
    for thread in preloading.preload_models(server, STEPS):
        thread.join()
    assert errors == []
