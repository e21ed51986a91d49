package rawconn

import (
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"unsafe"
)

// Wrap returns a connection that reads and writes conn with raw system calls while
// the server is busy. Any but a TCP connection is returned as it is.
func Wrap(conn net.Conn) net.Conn {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	raw, _ := tcp.SyscallConn() // It fails only for a nil connection.
	c := &rawConn{Conn: conn}
	c.in.prepare("read", syscall.SYS_READ, raw.Read)
	c.out.prepare("write", syscall.SYS_WRITE, raw.Write)
	return c
}

type rawConn struct {
	net.Conn
	in, out direction
}

func (c *rawConn) Read(p []byte) (int, error) {
	if !heartbeat.allowsRawCall() {
		return c.Conn.Read(p)
	}
	c.in.Lock()
	defer c.in.Unlock()
	n, err := c.in.transferLocked(p)
	if n == 0 && err == nil && len(p) > 0 {
		return 0, io.EOF
	}
	return n, err
}

func (c *rawConn) Write(p []byte) (written int, err error) {
	if !heartbeat.allowsRawCall() {
		return c.Conn.Write(p)
	}
	c.out.Lock()
	defer c.out.Unlock()
	for written < len(p) && err == nil {
		var n int
		n, err = c.out.transferLocked(p[written:])
		written += n
	}
	return written, err
}

// A direction is a socket's reading or its writing. It keeps a call's arguments
// and results, since a closure over them would be allocated for each call.
type direction struct {
	sync.Mutex
	name      string
	trap      uintptr
	whenReady func(try func(fd uintptr) (done bool)) error
	try       func(fd uintptr) (done bool)

	bytes []byte
	count uintptr
	errno syscall.Errno
}

func (d *direction) prepare(name string, trap uintptr, whenReady func(func(uintptr) bool) error) {
	d.name, d.trap, d.whenReady = name, trap, whenReady
	d.try = func(fd uintptr) bool {
		d.count, _, d.errno = syscall.RawSyscall(d.trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(d.bytes))), uintptr(len(d.bytes)))
		return d.errno != syscall.EAGAIN
	}
}

// transferLocked waits, within the socket's deadline, until it can move some of p.
func (d *direction) transferLocked(p []byte) (int, error) {
	d.bytes = p
	err := d.whenReady(d.try)
	d.bytes = nil
	switch {
	case err != nil:
		return 0, err
	case d.errno != 0:
		return 0, os.NewSyscallError(d.name, d.errno)
	default:
		return int(d.count), nil
	}
}
