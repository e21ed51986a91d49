# Prometheus alert rules for sshtris. The first assumes that its scrape job is named sshtris.
groups:
  - name: sshtris
    rules:
      - alert: SshtrisDown
        expr: up{job="sshtris"} == 0
        for: 5m
        annotations:
          summary: The server does not answer. If a start was refused, the log's last line says why.
      - alert: SshtrisResultsWaiting
        expr: sshtris_waiting_results > 0
        for: 1m
        annotations:
          summary: The disk refuses results. Free some space, and do not restart first, which loses them.
      - alert: SshtrisDiskLow
        expr: sshtris_disk_free_bytes < 2 * sshtris_database_bytes
        for: 15m
        annotations:
          summary: There is no room for a snapshot and a backup. Run admin compact, or enlarge the disk.
      - alert: SshtrisDatabaseNearlyFull
        # Deleting old replays holds it near 80%. New players are refused from 90%.
        expr: sshtris_database_used_bytes > 0.85 * (sshtris_database_max_bytes > 0)
        for: 15m
        annotations:
          summary: New players will soon be refused. Raise --max-data, or enlarge the disk and restart.
      - alert: SshtrisSnapshotStale
        expr: sshtris_snapshot_age_seconds > 26 * 3600
        for: 15m
        annotations:
          summary: No snapshot has been written for over a day. The log says why.
      - alert: SshtrisPanicked
        expr: increase(sshtris_panics_total[1h]) > 0
        annotations:
          summary: The server survived a panic. Please report it, with the log's lines at level ERROR.
      - alert: SshtrisLeftDraining
        expr: sshtris_draining == 1
        for: 1h
        annotations:
          summary: Nobody can start a match. Restart, or run admin drain --undo.
      # The rest apply only to edges.
      - alert: SshtrisStreamRefusing
        expr: increase(sshtris_stream_refusals_total[2m]) > 0 and sshtris_waiting_games > 0
        for: 1m
        annotations:
          summary: NATS refuses games, which wait in this edge's memory. Free NATS's disk and restart NATS. Restarting the edge loses them.
      - alert: SshtrisHomeOutOfReach
        expr: sshtris_home_up == 0
        for: 5m
        annotations:
          summary: This edge cannot reach the home or NATS, so only solo games can be played. Its log says which.
