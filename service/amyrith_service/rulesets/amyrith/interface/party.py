"""The party between fights."""

from ....interface import Interface, Window

PART = Interface(windows=[Window("party", place="button", icon="party")])
