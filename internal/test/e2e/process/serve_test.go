//go:build unix

package process

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestItPrintsTheCommandThatReachesIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ words, want string }{
		{"", "ssh -p PORT localhost"},
		{"SSHTRIS_PUBLIC_ADDRESS=variable.example", "ssh variable.example"},
		{"SSHTRIS_PUBLIC_ADDRESS=variable.example --public-address flag.example:2222", "ssh -p 2222 flag.example"},
	} {
		p := serve(t, t.TempDir(), strings.Fields(c.words)...)
		p.stop()
		_, port, err := net.SplitHostPort(p.address)
		expect.NoError(t, err)
		if got, want := p.stdout.String(), "Play with: "+strings.Replace(c.want, "PORT", port, 1)+"\n"; got != want {
			t.Errorf("%q printed %q, want %q", c.words, got, want)
		}
	}
}

func TestHelpAndVersionTouchNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	expect.Contains(t, succeed(t, dir, "--help"), "--listen", "127.0.0.1:23234", "--data", "--restore", "SSHTRIS_MAX_PLAYERS", "check")
	if got := succeed(t, dir, "--version"); !regexp.MustCompile(`^sshtris version \S+\n$`).MatchString(got) {
		t.Errorf("--version printed %q", got)
	}
	if files, err := os.ReadDir(dir); err != nil || len(files) > 0 {
		t.Errorf("the directory holds %v (%v)", files, err)
	}
}

func TestABadStartGetsOneClearLine(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	running := serve(t, dir)
	newAdmin(t, dir)
	write(t, dir, "bad-admins", "# admins\r\n\r\n"+read(t, dir, "admins")+"ssh-ed25519 AAAA\r\n")
	write(t, dir, "file", "")
	expect.NoError(t, os.Mkdir(filepath.Join(dir, "read-only"), 0o500))

	cases := map[string]string{
		"--players 5":                         "unknown flag: --players; see sshtris --help",
		"serve":                               `unknown command "serve"; see sshtris --help`,
		"check":                               "sshtris check FILE",
		"check absent.db":                     "absent.db .*no such file",
		"--max-players many":                  `"many" for "--max-players"`,
		"--max-players 0":                     "--max-players must be at least 1",
		"SSHTRIS_MAX_BOTS=-1":                 "--max-bots at least 0",
		"--review-above -1":                   "--review-above must be a number",
		"SSHTRIS_REVIEW_ABOVE=NaN":            "--review-above must be a number",
		"SSHTRIS_MAX_PLAYERS=many":            `SSHTRIS_MAX_PLAYERS cannot be "many"`,
		"SSHTRIS_PROXY_PROTOCOL=maybe":        `SSHTRIS_PROXY_PROTOCOL cannot be "maybe"`,
		"--public-address ssh://host":         "--public-address: .* is not HOST or HOST:PORT",
		"--listen 23234":                      "missing port .*--listen",
		"--listen " + running.address:         "address already in use; give --listen",
		"--metrics-listen " + running.address: "address already in use; give --metrics-listen",
		"--data data":                         "sshtris.db is in use by another process",
		"--data file/data":                    "not a directory; give --data",
		"--admin-keys bad-admins":             "bad-admins, line 4: not a public key",
		"--admin-keys absent":                 "admin keys absent: no such file",
		"--blocked-names absent":              "blocked names absent: no such file",
		"--blocked-names data/sshtris.db":     "sshtris.db, line 1: this is not plain text",
		"SSHTRIS_MAX_DATA=200":                `--max-data: "200" needs a unit`,
		"--host-key admins":                   "is a public key",
		"--restore absent.db":                 "cannot read the backup",
	}
	if os.Geteuid() != 0 { // root can write anywhere
		cases["--data read-only"] = "read-only.*permission denied"
	}
	for words, want := range cases {
		refuse(t, dir, want, strings.Fields(words)...)
	}
	finishGame(running.connect(sshtest.NewKey(t)))
}

func TestTheHostKeyIsMadeOnceAndNeverReplaced(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := serve(t, dir)
	want := first.hostKey()
	first.stop()
	second := serve(t, dir)
	if got := second.hostKey(); got != want {
		t.Errorf("the host key changed from %s to %s", want, got)
	}
	second.stop()

	damaged := read(t, dir, "data/host_key")[:100]
	write(t, dir, "data/host_key", damaged)
	refuse(t, dir, "host_key is damaged")
	if read(t, dir, "data/host_key") != damaged {
		t.Error("the damaged key was replaced")
	}
}

func TestASignalSuspendsGamesAndSaysGoodbye(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			dir, key := t.TempDir(), sshtest.NewKey(t)
			p := serve(t, dir)
			playing, guest := openClassic(p.connect(key)), p.connect(nil).Open("")
			playing.Type("  p")
			playing.WaitFor("PAUSED")
			guest.WaitFor("Classic")
			silent := p.dial()
			defer func() { _ = silent.Close() }()

			p.stopWith(signal)
			for _, screen := range []*sshtest.Screen{playing, guest} {
				if status := screen.Wait(); status != 0 {
					t.Errorf("a session ended with status %d", status)
				}
				expect.Contains(t, screen.Text(), "The server is stopping")
				expect.NoError(t, screen.Restored())
			}
			expect.Contains(t, playing.Text(), "Suspended: classic")

			back := serve(t, dir).connect(key)
			if me := ask[player](t, back, "me"); !slices.Equal(me.Suspended, []string{"classic"}) {
				t.Fatalf("after a restart, the suspended games are %q", me.Suspended)
			}
			resumed := back.Open("resume")
			resumed.WaitFor("SCORE")
			finish(resumed)
		})
	}
}

func TestBansSeeTheAddressBehindAProxy(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	admin := newAdmin(t, dir)
	p := serve(t, dir, "SSHTRIS_PROXY_PROTOCOL=true", "--admin-keys", "admins")
	from := func(address string, key ssh.Signer) *sshtest.Client {
		conn := p.dial()
		_, err := fmt.Fprintf(conn, "PROXY TCP4 %s 192.0.2.1 50000 22\r\n", address)
		expect.NoError(t, err)
		return sshtest.Connect(t, conn, key)
	}
	expect.NoError(t, p.dial().Close()) // as a health check does

	run(t, from("192.0.2.2", admin), "admin ban 203.0.113.0/24 --reason=flooding")
	if _, stderr, status := from("203.0.113.7", nil).Run("who"); status == 0 || !strings.Contains(stderr, "banned from this server: flooding") {
		t.Errorf("from a banned address: status %d, stderr %q", status, stderr)
	}
	p.logged(`msg=connection refused=banned address=203\.0\.113\.7 `)
	run(t, from("198.51.100.7", nil), "who")

	if _, err := sshtest.Login(t, p.dial(), "player", ssh.PublicKeys(admin)); err == nil {
		t.Error("a client with no PROXY header got in")
	}
}

func TestMetricsAndHealth(t *testing.T) {
	t.Parallel()
	p := serve(t, t.TempDir(), "--metrics-listen", "127.0.0.1:0", "--max-players", "1")
	expect.Contains(t, p.get("/healthz"), "200 OK\nok\n")

	finish(openClassic(p.connect(sshtest.NewKey(t))))
	_, stderr, _ := p.connect(nil).Run("who")
	expect.Contains(t, stderr, "The server is full")
	for _, line := range []string{
		"sshtris_connections 1", "sshtris_players 1", "sshtris_save_seconds_count 1", "sshtris_save_failures_total 0",
		`sshtris_refusals_total{reason="server_full"} 1`,
	} {
		p.eventually(line, func() bool { return strings.Contains(p.get("/metrics"), "\n"+line+"\n") })
	}
	p.stop()
}
