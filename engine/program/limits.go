package program

import "fmt"

// A step is at worst about five nanoseconds of native work, or thirty in a browser, and buys at most bytesPerStep of memory.
const (
	bytesPerStep = 8

	// censusEvery is the fewest steps between two counts of what a run keeps.
	censusEvery = 20 * million

	// These keep within the stack of a browser's worker.
	deepestBrackets = 40
	deepestSyntax   = 150
	deepestCalls    = 100
	deepestValue    = 100

	mostBits    = 1024
	longestSaid = 1000
	// mostUnsaid is how many lines are kept of what is said before anyone can be watching.
	mostUnsaid = 10
)

// What things cost, in steps.
const (
	itemSteps     = 2  // a place in a list
	listSteps     = 4  // an empty list
	entrySteps    = 12 // a place in a dict or set
	tableSteps    = 64 // an empty dict or set
	largeIntSteps = 40
	objectSteps   = 20 // a request or a job
	bodySteps     = 10 // one turn of a loop
	callSteps     = 6
	functionSteps = 12  // a closure
	handlerSteps  = 200 // the engine's part of an event
	postSteps     = 100 // a message, a timer or a copy of a request
	loadSteps     = 48  // the memory of one of those, with the spare room of the engine's lists
)

var (
	errHuge        = fmt.Errorf("this value is too large for one operation, which may take %d million steps, or is nested more than %d deep", huge/million, deepestValue)
	errLargeNumber = fmt.Errorf("a whole number may have at most %d bits", mostBits)
	errDeepCalls   = fmt.Errorf("calls are nested more than %d deep", deepestCalls)
)
