"""Counting what a task costs its users."""

# A click on a label is passed on to its input, so it is the pointer that is counted.
_COUNTING = """() => {
  if (globalThis.clicks === undefined) {
    addEventListener("pointerdown", () => clicks++, true);
    addEventListener("change", (event) => (clicks += 2 * event.target.matches("select")), true);
  }
  globalThis.clicks = 0;
}"""


async def count_clicks(*pages):
    """Returns a function that gives the clicks on these pages since. A choice from a list takes two."""
    for page in pages:
        await page.evaluate(_COUNTING)

    async def total():
        return sum([await page.evaluate("clicks") for page in pages])

    return total
