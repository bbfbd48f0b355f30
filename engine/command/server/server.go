// Package server serves the built page, for the command and for the scripts.
package server

import (
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"time"
)

// Address is the flags that say where to listen.
type Address struct {
	Host string `default:"127.0.0.1" help:"The address to listen on. 0.0.0.0 serves everyone on your network, such as a class."`
	Port int    `default:"8080" help:"The port; 0 picks a free one."`
}

// Serve prints where the site can be opened, and serves it until the process ends.
func (a Address) Serve(site fs.FS, out io.Writer) error {
	handler, err := newHandler(site)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(a.Host, strconv.Itoa(a.Port)))
	if err != nil {
		return fmt.Errorf("%w; choose another with --host or --port", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	for _, ip := range reachableAt(bound.IP) {
		fmt.Fprintf(out, "Gridhop is at http://%s/\n", net.JoinHostPort(ip.String(), strconv.Itoa(bound.Port)))
	}
	return (&http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}).Serve(listener)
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
