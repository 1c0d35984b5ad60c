"""From runs to a verdict and a public record, and the means to check both."""
