package server

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
)

// Windows takes types from its registry, where these are often wrong.
var contentTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".wasm": "application/wasm", ".svg": "image/svg+xml",
}

// newHandler compresses each file once and as well as it can, since a whole class may ask for it at the same moment.
func newHandler(site fs.FS) (http.Handler, error) {
	mux := http.NewServeMux()
	return mux, fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(site, name)
		handler := fileHandler(name, data)
		if mux.Handle("GET /"+name, handler); name == "index.html" {
			mux.Handle("GET /{$}", handler)
		}
		return err
	})
}

func fileHandler(name string, data []byte) http.HandlerFunc {
	zipped := sync.OnceValue(func() []byte {
		var out bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // a valid level and a buffer cannot fail
		_, _ = writer.Write(data)
		_ = writer.Close()
		return out.Bytes()
	})
	go zipped()
	caching := "no-cache"
	if strings.HasPrefix(name, "app-") { // the folder is named by its hash
		caching = "public, max-age=31536000, immutable"
	}
	return func(w http.ResponseWriter, r *http.Request) {
		header, body := w.Header(), data
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			header.Set("Content-Encoding", "gzip")
			body = zipped()
		}
		header.Set("Content-Type", cmp.Or(contentTypes[path.Ext(name)], mime.TypeByExtension(path.Ext(name))))
		header.Set("Content-Length", strconv.Itoa(len(body)))
		header.Set("Cache-Control", caching)
		header.Set("Vary", "Accept-Encoding")
		header.Set("X-Content-Type-Options", "nosniff")
		_, _ = w.Write(body) // it fails only if the browser has gone
	}
}
