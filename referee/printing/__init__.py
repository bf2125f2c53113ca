"""Cards, rules and the chart as PDF."""
