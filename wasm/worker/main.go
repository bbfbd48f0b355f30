//go:build js && wasm

// The worker runs a session in a Web Worker. web/src/worker.ts carries its messages.
package main

import (
	"errors"
	"syscall/js"
	"time"

	"github.com/goccy/go-json"

	"gridhop/engine/scenario"
	"gridhop/wasm/present"
	"gridhop/wasm/session"
)

// slice is the longest that the worker computes before it listens again.
const slice = 20 * time.Millisecond

func main() {
	var s session.Session
	js.Global().Set("gridhopHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go answer(&s, args[0])
		return nil
	}))
	select {}
}

// answer serves a call: an object with op, args and data, and the functions rest, resolve and reject.
func answer(s *session.Session, call js.Value) {
	data := make([]byte, call.Get("data").Length())
	js.CopyBytesToGo(data, call.Get("data"))
	reply, err := s.Handle(session.Request{Op: call.Get("op").String(), Args: []byte(call.Get("args").String()), Data: data, Pause: pauser(call)})
	var body []byte
	if err == nil {
		body, err = json.Marshal(reply.Body)
	}
	if err != nil {
		reject(call, err)
		return
	}
	buffers := make([]any, len(reply.Buffers))
	for i, buffer := range reply.Buffers {
		array := js.Global().Get("Uint8Array").New(len(buffer))
		js.CopyBytesToJS(array, buffer)
		buffers[i] = array
	}
	call.Call("resolve", string(body), buffers)
}

func reject(call js.Value, err error) {
	failure := map[string]any{"error": err.Error(), "path": "", "line": 0, "needsFull": errors.Is(err, scenario.ErrLean)}
	if refusal, ok := errors.AsType[*session.Refusal](err); ok {
		failure["path"] = refusal.Path
	}
	if fault := present.FaultOf(err); fault != nil {
		failure["line"] = fault.Line
	}
	call.Call("reject", failure)
}

// pauser blocks its goroutine, which hands the thread back to the worker's event loop.
func pauser(call js.Value) session.Pause {
	rested := time.Now()
	return func(progress float64) (bool, error) {
		if time.Since(rested) < slice {
			return false, nil
		}
		cancelled := make(chan bool, 1)
		resume := js.FuncOf(func(_ js.Value, args []js.Value) any {
			cancelled <- args[0].Bool()
			return nil
		})
		defer resume.Release()
		if call.Call("rest", progress, resume); <-cancelled {
			return true, errors.New("cancelled")
		}
		rested = time.Now()
		return true, nil
	}
}
