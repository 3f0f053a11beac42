"""What Foundry's documents show of a table's own effects, and what they must never hold."""

from ....interface import Click, Interface, TokenEffects

PART = Interface(
    token_effects=TokenEffects("effects", "rounds", Click("effect.remove", {"name": "$key"})),
    secret_commands=["addiction.set", "drug.use", "effect.add", "effect.remove", "poison"],
)
