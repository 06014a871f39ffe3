# For promtool test rules, in a folder beside conf/alerts.yml. Each case has series that fire, and healthy ones that must not.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: only a partition that is due and gets no passes is stalled
    interval: 1m
    input_series:
      - {series: 'brooklet_cleaner_due{topic="stuck",partition="0"}', values: 1x120}
      - {series: 'brooklet_cleaner_runs_total{topic="stuck",partition="0"}', values: 3x120}
      - {series: 'brooklet_cleaner_due{topic="busy",partition="0"}', values: 1x120}
      - {series: 'brooklet_cleaner_runs_total{topic="busy",partition="0"}', values: 0+1x120}
      - {series: 'brooklet_cleaner_due{topic="idle",partition="0"}', values: 0x120}
      - {series: 'brooklet_cleaner_runs_total{topic="idle",partition="0"}', values: 3x120}
    alert_rule_test:
      - {alertname: BrookletCleanerStalled, eval_time: 20m, exp_alerts: []}
      - alertname: BrookletCleanerStalled
        eval_time: 60m
        exp_alerts:
          - exp_labels: {severity: warning, topic: stuck, partition: "0"}
            exp_annotations:
              summary: stuck-0 is due for compaction, and no pass has finished for 30 minutes.
              action: Read the broker's log, and check log.cleaner.enable, log.cleaner.io.max.bytes.per.second and the free disk.

  - name: a disk that is nearly full or soon will be is filling, and a steady or roomy one is not
    interval: 1m
    input_series:
      - {series: 'brooklet_disk_free_bytes{folder="full"}', values: 50x120}
      - {series: 'brooklet_disk_size_bytes{folder="full"}', values: 1000x120}
      - {series: 'brooklet_disk_free_bytes{folder="falling"}', values: 390-2x120}
      - {series: 'brooklet_disk_size_bytes{folder="falling"}', values: 1000x120}
      - {series: 'brooklet_disk_free_bytes{folder="steady"}', values: 300x120}
      - {series: 'brooklet_disk_size_bytes{folder="steady"}', values: 1000x120}
      - {series: 'brooklet_disk_free_bytes{folder="roomy"}', values: 950-3x120}
      - {series: 'brooklet_disk_size_bytes{folder="roomy"}', values: 1000x120}
    alert_rule_test:
      - {alertname: BrookletDiskFilling, eval_time: 5m, exp_alerts: []}
      - alertname: BrookletDiskFilling
        eval_time: 60m
        exp_alerts:
          - exp_labels: {severity: critical, folder: full}
            exp_annotations:
              summary: The disk of full is over 90% full, or will be full within six hours.
              action: Lower retention.ms or retention.bytes where brooklet_log_size_bytes is largest, or add space.
          - exp_labels: {severity: critical, folder: falling}
            exp_annotations:
              summary: The disk of falling is over 90% full, or will be full within six hours.
              action: Lower retention.ms or retention.bytes where brooklet_log_size_bytes is largest, or add space.

  - name: segments must be both many and tiny
    interval: 1m
    input_series:
      - {series: 'brooklet_log_segments{topic="crumbs",partition="0"}', values: 900x60}
      - {series: 'brooklet_log_size_bytes{topic="crumbs",partition="0"}', values: 90000x60}
      - {series: 'brooklet_log_segments{topic="large",partition="0"}', values: 900x60}
      - {series: 'brooklet_log_size_bytes{topic="large",partition="0"}', values: 900000000x60}
      - {series: 'brooklet_log_segments{topic="small",partition="0"}', values: 3x60}
      - {series: 'brooklet_log_size_bytes{topic="small",partition="0"}', values: 300x60}
      - {series: 'brooklet_log_segments{topic="empty",partition="0"}', values: 0x60}
      - {series: 'brooklet_log_size_bytes{topic="empty",partition="0"}', values: 0x60}
    alert_rule_test:
      - {alertname: BrookletTooManyTinySegments, eval_time: 5m, exp_alerts: []}
      - alertname: BrookletTooManyTinySegments
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, topic: crumbs, partition: "0"}
            exp_annotations:
              summary: crumbs-0 has 900 segments, of under 512 KiB on average.
              action: Raise the topic's segment.ms or segment.index.bytes, and look for producers whose timestamps jump.
