package provider

import (
	"net"
	"sync/atomic"
)

// freezer is a listener whose connections can go silent without closing, as they do when a load
// balancer forgets them.
type freezer struct {
	net.Listener
	epoch atomic.Int32
}

// freeze silences the connections accepted so far.
func (f *freezer) freeze() { f.epoch.Add(1) }

func (f *freezer) Accept() (net.Conn, error) {
	conn, err := f.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &freezable{Conn: conn, listener: f, epoch: f.epoch.Load()}, nil
}

type freezable struct {
	net.Conn
	listener *freezer
	epoch    int32
}

func (c *freezable) Write(p []byte) (int, error) {
	if c.listener.epoch.Load() != c.epoch {
		return len(p), nil
	}
	return c.Conn.Write(p)
}
