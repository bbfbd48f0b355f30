package server

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
)

func TestHeaders(t *testing.T) {
	body := &fstest.MapFile{Data: bytes.Repeat([]byte("gridhop "), 1000)}
	handler, err := newHandler(fstest.MapFS{"index.html": body, "app-1/worker.wasm": body})
	if err != nil {
		t.Fatal(err)
	}
	for target, want := range map[string][4]string{
		"/":                  {"200 OK", "text/html; charset=utf-8", "no-cache", "gzip"},
		"/app-1/worker.wasm": {"200 OK", "application/wasm", "public, max-age=31536000, immutable", "gzip"},
		"/app-2/worker.wasm": {"404 Not Found", "text/plain; charset=utf-8", "", ""},
	} {
		request, recorder := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
		request.Header.Set("Accept-Encoding", "gzip")
		handler.ServeHTTP(recorder, request)
		header := recorder.Header()
		if got := [4]string{recorder.Result().Status, header.Get("Content-Type"), header.Get("Cache-Control"), header.Get("Content-Encoding")}; got != want {
			t.Errorf("%s gave %q, want %q", target, got, want)
		}
	}
}
