// Package server serves the built page, for the command and for the scripts.
package server

import (
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

// Address is the flags that say where to listen.
type Address struct {
	Host string `default:"127.0.0.1" help:"The address to listen on. 0.0.0.0 serves everyone on your network, such as a class."`
	Port int    `default:"8080" help:"The port; 0 picks a free one."`
}

// Serve prints where the site can be opened, and serves it until the process ends.
func (a Address) Serve(site fs.FS, out io.Writer) error {
	listener, err := net.Listen("tcp", net.JoinHostPort(a.Host, strconv.Itoa(a.Port)))
	if err != nil {
		return fmt.Errorf("%w; choose another with --host or --port", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	for _, ip := range reachableAt(bound.IP) {
		fmt.Fprintf(out, "Gridhop is at http://%s/\n", net.JoinHostPort(ip.String(), strconv.Itoa(bound.Port)))
	}
	return (&http.Server{Handler: Handler(site), ReadHeaderTimeout: time.Minute}).Serve(listener)
}

// reachableAt turns "every interface" into addresses that a class can type.
func reachableAt(bound net.IP) []net.IP {
	if !bound.IsUnspecified() {
		return []net.IP{bound}
	}
	var ips []net.IP
	addresses, _ := net.InterfaceAddrs() // without them, loopback is still right
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && !network.IP.IsLoopback() {
			ips = append(ips, network.IP)
		}
	}
	return append(ips, net.IPv4(127, 0, 0, 1))
}

// Windows takes types from its registry, where these are often wrong.
var contentTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".wasm": "application/wasm", ".svg": "image/svg+xml",
}

// Handler serves the site compressed. The app-HASH folder never changes, so browsers may keep it.
func Handler(site fs.FS) http.Handler {
	files := http.FileServerFS(site)
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-cache")
		if strings.HasPrefix(r.URL.Path, "/app-") {
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		if contentType, ok := contentTypes[path.Ext(r.URL.Path)]; ok {
			header.Set("Content-Type", contentType)
		}
		files.ServeHTTP(w, r)
	}))
}
