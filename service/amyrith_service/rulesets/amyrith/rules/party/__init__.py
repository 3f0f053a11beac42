"""The party between fights: its heroes, its stash, and trade."""
