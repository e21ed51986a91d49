package store

import (
	"errors"

	bolt "go.etcd.io/bbolt"
)

// buildFile lets fill write a database into the empty file at path, and then
// syncs it. Nothing is synced before that, since a partial file is never used.
func buildFile(path string, fill func(*bolt.DB) error) error {
	db, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true, NoGrowSync: true, FreelistType: bolt.FreelistMapType})
	if err != nil {
		return err
	}
	db.AllocSize = 0
	err = catchFaults(func() error {
		if err := db.Update(createBuckets); err != nil {
			return err
		}
		if err := fill(db); err != nil {
			return err
		}
		// bbolt falls back to the previous commit if the last one's meta page is
		// damaged. After an empty commit, both hold everything.
		if err := db.Update(func(*bolt.Tx) error { return nil }); err != nil {
			return err
		}
		return db.Sync()
	})
	return errors.Join(err, db.Close())
}

func createBuckets(tx *bolt.Tx) error {
	for _, name := range coreBuckets {
		if _, err := tx.CreateBucket([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

// inBatches calls f for each key of a bucket of from, within write transactions
// of to. Each is committed before it holds much, which bounds the memory used.
func inBatches(from *txn, b bucket, to *bolt.DB, f func(to *txn, key, sealed []byte) error) error {
	cursor := from.bucket(b).Cursor()
	for key, sealed := cursor.First(); key != nil; {
		err := to.Update(func(tx *bolt.Tx) error {
			if _, err := tx.CreateBucketIfNotExists([]byte(b)); err != nil {
				return err
			}
			t := &txn{tx: tx}
			t.bucket(b).FillPercent = 0.9 // keys come in order, and half-full pages would be waste
			for keys, size := 0, 0; key != nil && keys < rewriteKeys && size < rewriteBytes; key, sealed = cursor.Next() {
				if err := f(t, key, sealed); err != nil {
					return err
				}
				keys, size = keys+1, size+len(sealed)
			}
			return t.err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
