package program

import (
	"errors"
	"fmt"
)

// A step is at worst about five nanoseconds of native work, or thirty in a browser, and buys at most bytesPerStep of memory.
const (
	bytesPerStep = 8

	// mostPerCall bounds one call of a handler, and so what it can build.
	mostPerCall = 10_000_000
	// reserve is what a run starts with, and the most that it can save up, unless its network is large.
	reserve = 200_000_000
	// wage is the least that a run earns for each event that the program did not cause, such as a request.
	// An honest run can therefore be as long as it likes, while one that feeds on itself runs out.
	wage = 200_000
	// mostKept bounds all memories together with what is in flight. It is checked every censusEvery steps.
	mostKept    = 100 << 20
	censusEvery = 20_000_000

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
	handlerSteps  = 70  // the engine's part of an event
	postSteps     = 100 // a message, a timer or a copy of a request
)

var (
	errLongCall    = fmt.Errorf("one call took more than %d million steps: it loops without end, or builds something huge", mostPerCall/1_000_000)
	errHuge        = fmt.Errorf("this value is too large, or is nested more than %d deep", deepestValue)
	errRunaway     = errors.New("the run has used up its steps: the program makes a storm of messages or timers, copies a large request.data at every hop, or does too much else for each event")
	errKeepsMuch   = fmt.Errorf("the program hoards, or floods the network: its memory and what is in flight take more than %d MiB", mostKept>>20)
	errLargeNumber = fmt.Errorf("a whole number may have at most %d bits", mostBits)
	errDeepCalls   = fmt.Errorf("calls are nested more than %d deep", deepestCalls)
)
