package jobs

// Strategy is a strategy's name.
type Strategy string
