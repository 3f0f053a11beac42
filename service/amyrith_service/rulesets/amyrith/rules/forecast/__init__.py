"""The forecast: a fight played many times, by the commands of real play."""
