"""The service with dice that follow from an event's number alone, for tests in a browser.

Fixed seeds would not be enough: the real dice also follow from the random ids of commands and actors. This file is not
shipped, so the service itself has no way to fix its dice. These dice fail the proof, as they should.
"""

import runpy

from amyrith_service.proof import seeds

if __name__ == "__main__":
    faces = seeds.faces
    seeds.faces = lambda _seed, seq, _digest, sides: faces("fixed", seq, "", sides)
    runpy.run_module("amyrith_service", run_name="__main__")
