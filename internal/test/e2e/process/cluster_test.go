//go:build unix

package process

import (
	"context"
	"flag"
	"fmt"
	"net"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

var clusterRounds = flag.Int("cluster-rounds", 1, "how many NATS nodes TestAClusterCanLoseAnyNode kills in turn; 3 is all of them")

// A cluster is three NATS nodes, which are named by their index.
type cluster struct {
	t      *testing.T
	nodes  [3]*process
	dirs   [3]string
	routes [3]string // the addresses at which they reach each other
}

func newCluster(t *testing.T) *cluster {
	c := &cluster{t: t}
	for i := range c.nodes {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		expect.NoError(t, err)
		c.nodes[i], c.dirs[i], c.routes[i] = &process{address: "127.0.0.1:-1"}, t.TempDir(), free.Addr().String()
		expect.NoError(t, free.Close())
	}
	for i := range c.nodes {
		c.start(i)
	}
	return c
}

func (c *cluster) start(i int) {
	c.nodes[i] = serveNATS(c.t, c.dirs[i], "nats-cluster.conf", c.nodes[i].address,
		fmt.Sprintf(`NATS_NAME="%d"`, i), fmt.Sprintf("NATS_CLUSTER_LISTEN=%q", c.routes[i]),
		fmt.Sprintf("NATS_ROUTES=[%q, %q, %q]", natsURL(c.routes[0]), natsURL(c.routes[1]), natsURL(c.routes[2])))
}

func (c *cluster) url() string {
	return strings.Join([]string{natsURL(c.nodes[0].address), natsURL(c.nodes[1].address), natsURL(c.nodes[2].address)}, ",")
}

// eventually asks JetStream until it gives the answer that is wanted.
func (c *cluster) eventually(what string, ok func(context.Context, jetstream.JetStream) bool) {
	conn, err := nats.Connect(c.url())
	expect.NoError(c.t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	expect.NoError(c.t, err)
	c.nodes[0].eventually(what, func() bool {
		ctx, cancel := context.WithTimeout(c.t.Context(), time.Second)
		defer cancel()
		return ok(ctx, js)
	})
}

// awaitReplicas waits until every node has all of a stream, and returns its leader.
func (c *cluster) awaitReplicas(name string) (leader int) {
	c.eventually("three replicas of "+name, func(ctx context.Context, js jetstream.JetStream) bool {
		stream, err := js.Stream(ctx, name)
		if err != nil {
			return false
		}
		group := stream.CachedInfo().Cluster
		leader, err = strconv.Atoi(group.Leader)
		return err == nil && len(group.Replicas) == 2 && group.Replicas[0].Current && group.Replicas[1].Current
	})
	return leader
}

func TestAClusterCanLoseAnyNode(t *testing.T) {
	t.Parallel()
	c, dir, key := newCluster(t), t.TempDir(), sshtest.NewKey(t)
	c.eventually("all three nodes", func(ctx context.Context, js jetstream.JetStream) bool {
		_, err := js.CreateStream(ctx, jetstream.StreamConfig{Name: "PROBE", Replicas: 3})
		return err == nil
	})
	c.eventually("a stream with one replica, as release 133caef made it", func(ctx context.Context, js jetstream.JetStream) bool {
		_, err := js.CreateStream(ctx, jetstream.StreamConfig{
			Name: "SSHTRIS_GAMES", Subjects: []string{"sshtris.games"}, Retention: jetstream.WorkQueuePolicy,
		})
		return err == nil
	})
	home := serve(t, dir, "--nats", c.url())
	home.logged("serving edges")
	startEdge := func() *process { return serve(t, dir, "--edge", "--nats", c.url(), "--host-key", "data/host_key") }
	edge, first := startEdge(), c.awaitReplicas("SSHTRIS_GAMES")
	for round := range *clusterRounds {
		c.awaitReplicas("SSHTRIS_GAMES")
		c.awaitReplicas("KV_sshtris")
		screen, victim := openClassic(edge.connect(key)), (first+round)%len(c.nodes)
		c.nodes[victim].kill()
		finish(screen)

		edge.stop()
		edge = startEdge() // A new edge needs the bucket.
		finishGame(edge.connect(key))
		expect.Equal(t, "games", ask[player](t, edge.connect(key), "me").Games, 2*(round+1))
		c.start(victim)
	}
	edge.stop()
	home.stop()
}
