package session

import (
	"errors"
	"reflect"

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
type Reply[Body any] struct {
	Body    Body
	Buffers [][]byte
}

// none stands for no arguments, or for no body.
type none = struct{}

func answer[B any](body B, err error) (Reply[B], error) { return Reply[B]{Body: body}, err }

func asFile(data []byte, err error) (Reply[none], error) {
	return Reply[none]{Buffers: [][]byte{data}}, err
}

// Operation is something that the page can ask for, with the types of its arguments and of its answer.
type Operation struct {
	Args, Body reflect.Type
	handle     func(*Session, Request) (Reply[any], error)
}

// op gives a handler its arguments as a struct.
func op[A, B any](handle func(*Session, A, Request) (Reply[B], error)) Operation {
	return Operation{reflect.TypeFor[A](), reflect.TypeFor[B](), func(s *Session, r Request) (Reply[any], error) {
		var args A
		if err := setting.CheckSyntax(r.Args); err != nil {
			return Reply[any]{}, err
		}
		if err := json.Unmarshal(r.Args, &args); err != nil {
			return Reply[any]{}, err
		}
		reply, err := handle(s, args, r)
		return Reply[any]{reply.Body, reply.Buffers}, err
	}}
}

// onOpen is op for a handler that needs a scenario to be open.
func onOpen[A, B any](handle func(*Session, A, Request) (Reply[B], error)) Operation {
	return op(func(s *Session, args A, r Request) (Reply[B], error) {
		if s.player == nil {
			return Reply[B]{}, errors.New("no scenario is open")
		}
		return handle(s, args, r)
	})
}

// Operations is the protocol, with those of full.go. After a change to it, `go run ./scripts types` writes the page's end again.
// The page sends those that answer with an Update one at a time, and the others at any time.
var Operations = map[string]Operation{
	"open":           op((*Session).open),
	"kindOfFile":     op(kindOfFile),
	"programsOfLink": op(programsOfLink),

	"change":  onOpen((*Session).changeSetting),
	"act":     onOpen((*Session).act),
	"edit":    onOpen((*Session).editNetwork),
	"compare": onOpen((*Session).compareWith),

	"play":  onOpen((*Session).playOn),
	"step":  onOpen((*Session).stepOn),
	"seek":  onOpen((*Session).seekTo),
	"jump":  onOpen((*Session).jumpTo),
	"focus": onOpen((*Session).setFocus),

	"openLesson":     op(openLesson),
	"showLessonStep": op((*Session).showLessonStep),
	"answerQuestion": op(answerQuestion),
	"checkTask":      onOpen((*Session).checkTask),

	"survey":   onOpen((*Session).survey),
	"instant":  onOpen((*Session).instant),
	"overview": onOpen((*Session).overview),
	"export":   onOpen((*Session).export),

	"describeBase":  op(describeBase),
	"openSweeps":    op((*Session).openSweeps),
	"reproduce":     op((*Session).reproduce),
	"scenarioOfSet": op((*Session).scenarioOfSet),
	"pendingRuns":   onSweep(pendingRuns),
	"doRuns":        onSweep(doRuns),
	"keepRuns":      onSweep(keepRuns),
	"sweepFigure":   onSweep(sweepFigure),
	"sweepReadings": onSweep(sweepReadings),
	"sweepRecipe":   onSweep(sweepRecipe),
	"scenarioOfRun": onSweep(scenarioOfRun),
	"exportSweep":   onSweep(exportSweep),
}

// Handle answers a request.
func (s *Session) Handle(r Request) (Reply[any], error) {
	operation, ok := Operations[r.Op]
	if !ok {
		return Reply[any]{}, unknownOperation(r.Op)
	}
	return operation.handle(s, r)
}
