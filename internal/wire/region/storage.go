package region

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// What the home asks JetStream for. It settles for less where NATS has less.
const (
	maxStreamBytes = 256 << 20
	maxBucketBytes = 3 << 19 // more than the largest message
	minBytes       = 64 << 10
	replicas       = 3 // so that a cluster can lose any one node
)

// openBucket returns the bucket, which it creates if need be.
func (h *Home) openBucket(ctx context.Context) (jetstream.KeyValue, error) {
	_, err := h.openStorage(ctx, bucketStream, maxBucketBytes, func(bytes int64, replicas int) error {
		_, err := h.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: bucketName, MaxBytes: bytes, Replicas: replicas})
		return err
	})
	if err != nil {
		return nil, err
	}
	return h.js.KeyValue(ctx, bucketName)
}

// openStream returns the stream of deliveries, which it creates if need be.
func (h *Home) openStream(ctx context.Context) (jetstream.Stream, error) {
	return h.openStorage(ctx, streamName, maxStreamBytes, func(bytes int64, replicas int) error {
		_, err := h.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Subjects: []string{deliveries}, Retention: jetstream.WorkQueuePolicy,
			MaxBytes: bytes, Replicas: replicas, Discard: jetstream.DiscardNew, Duplicates: 10 * time.Minute,
		})
		return err
	})
}

// openStorage returns a stream. It creates a missing one as large as NATS allows,
// and changes nothing in one that exists.
func (h *Home) openStorage(ctx context.Context, name string, maxBytes int64, create func(bytes int64, replicas int) error) (jetstream.Stream, error) {
	stream, err := h.js.Stream(ctx, name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	if h.clustered() {
		err = createLargest(maxBytes, replicas, create)
	}
	if !h.clustered() || lacksResources(err) {
		err = createLargest(maxBytes, 1, create)
	}
	if err != nil {
		return nil, err
	}
	return h.js.Stream(ctx, name)
}

func (h *Home) clustered() bool { return h.config.Conn.ConnectedClusterName() != "" }

// replicate adds replicas to a stream or bucket that has a single copy in a cluster.
// An earlier release may have made it, or this one before every node was up.
func (h *Home) replicate(ctx context.Context) {
	if !h.clustered() {
		return
	}
	var failures error
	for _, name := range []string{bucketStream, streamName} {
		stream, err := h.js.Stream(ctx, name)
		if err != nil || stream.CachedInfo().Config.Replicas > 1 {
			continue
		}
		config := stream.CachedInfo().Config
		config.Replicas = replicas
		_, err = h.js.UpdateStream(ctx, config)
		failures = errors.Join(failures, err)
	}
	if h.replicaFailure.changed(failures) && failures != nil {
		h.config.Log.Warn("cannot give the stream and the bucket three replicas, so losing one NATS node may stop the edges", "err", failures)
	}
}

func createLargest(maxBytes int64, replicas int, create func(bytes int64, replicas int) error) error {
	for bytes := maxBytes; ; bytes /= 2 {
		if err := create(bytes, replicas); !lacksResources(err) || bytes <= minBytes {
			return err
		}
	}
}

// lacksResources reports whether JetStream might take a smaller stream, or fewer replicas.
func lacksResources(err error) bool {
	const accountLimit, noPeers, insufficient, storageLimit, notClustered, streamLimit = 10002, 10005, 10023, 10047, 10074, 10122
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains([]jetstream.ErrorCode{accountLimit, noPeers, insufficient, storageLimit, notClustered, streamLimit}, refusal.ErrorCode)
}
