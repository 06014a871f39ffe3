# Example alerts for Prometheus. List this file under rule_files, and tune its thresholds to your topics and disks.
groups:
  - name: brooklet
    rules:
      # A partition is also due while it is being compacted, so a pass that takes over half an hour fires this too.
      - alert: BrookletCleanerStalled
        expr: brooklet_cleaner_due == 1 unless increase(brooklet_cleaner_runs_total[15m]) > 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.topic }}-{{ $labels.partition }} is due for compaction, and no pass has finished for 30 minutes."
          action: "Read the broker's log, and check log.cleaner.enable, log.cleaner.io.max.bytes.per.second and the free disk."

      - alert: BrookletDiskFilling
        expr: |
          brooklet_disk_free_bytes / brooklet_disk_size_bytes < 0.1
          or (
            brooklet_disk_free_bytes / brooklet_disk_size_bytes < 0.4
            and predict_linear(brooklet_disk_free_bytes[1h], 6 * 3600) < 0
          )
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: "The disk of {{ $labels.folder }} is over 90% full, or will be full within six hours."
          action: "Lower retention.ms or retention.bytes where brooklet_log_size_bytes is largest, or add space."

      - alert: BrookletTooManyTinySegments
        expr: brooklet_log_segments > 500 and brooklet_log_size_bytes / brooklet_log_segments < 512 * 1024
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.topic }}-{{ $labels.partition }} has {{ $value }} segments, of under 512 KiB on average."
          action: "Raise the topic's segment.ms or segment.index.bytes, and look for producers whose timestamps jump."
