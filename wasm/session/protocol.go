package session

import (
	"errors"
	"fmt"

	"github.com/goccy/go-json"

	"gridhop/engine/setting"
)

// Request is a message from the page: an operation, its arguments as JSON, and perhaps a file.
type Request struct {
	Op    string
	Args  []byte
	Data  []byte
	Pause Pause
}

// Reply is a value to send as JSON, and any binary buffers.
type Reply struct {
	Body    any
	Buffers [][]byte
}

type operation func(*Session, Request) (Reply, error)

// op gives a handler its arguments as a struct.
func op[A any](handle func(*Session, A, Request) (Reply, error)) operation {
	return func(s *Session, r Request) (Reply, error) {
		var args A
		if err := setting.CheckSyntax(r.Args); err != nil {
			return Reply{}, err
		}
		if err := json.Unmarshal(r.Args, &args); err != nil {
			return Reply{}, err
		}
		return handle(s, args, r)
	}
}

// onOpen is op for a handler that needs a scenario to be open.
func onOpen[A any](handle func(*Session, A, Request) (Reply, error)) operation {
	return func(s *Session, r Request) (Reply, error) {
		if s.player == nil {
			return Reply{}, errors.New("no scenario is open")
		}
		return op(handle)(s, r)
	}
}

// operations is the protocol; web/src/engine/protocol.ts is its other end. The page
// sends those that answer with an Update one at a time, and the others at any time.
var operations = map[string]operation{
	"open": op((*Session).open),

	"change":  onOpen((*Session).changeSettings),
	"act":     onOpen((*Session).addStep),
	"edit":    onOpen((*Session).editNetwork),
	"compare": onOpen((*Session).compareWith),

	"play":  onOpen((*Session).playOn),
	"step":  onOpen((*Session).stepOn),
	"seek":  onOpen((*Session).seekTo),
	"jump":  onOpen((*Session).jumpTo),
	"focus": onOpen((*Session).setFocus),

	"showLessonStep": op((*Session).showLessonStep),
	"answerQuestion": op(answerQuestion),
	"checkTask":      onOpen((*Session).checkTask),

	"survey":   onOpen((*Session).survey),
	"overview": onOpen((*Session).overview),
	"export":   onOpen((*Session).export),
	"graphml":  onOpen((*Session).exportGraphML),

	"listSweeps":    op(listSweeps),
	"openSweeps":    op((*Session).openSweeps),
	"reproduce":     op((*Session).reproduce),
	"pendingRuns":   onSweep(pendingRuns),
	"doRuns":        onSweep(doRuns),
	"keepRuns":      onSweep(keepRuns),
	"sweepFigure":   onSweep(sweepFigure),
	"sweepReadings": onSweep(sweepReadings),
	"scenarioOfRun": onSweep(scenarioOfRun),
	"exportSweep":   onSweep(exportSweep),
}

// Handle answers a request.
func (s *Session) Handle(r Request) (Reply, error) {
	handle, ok := operations[r.Op]
	if !ok {
		return Reply{}, fmt.Errorf("unknown operation %s", setting.Quote(r.Op))
	}
	return handle(s, r)
}
