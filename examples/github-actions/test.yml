# Brooklet as a service of a job. No image is published: push your own build, and name it in the variable BROOKLET_IMAGE.
name: Test

on: push

jobs:
  test:
    runs-on: ubuntu-24.04
    services:
      # The job waits for the image's own health check.
      kafka:
        image: ${{ vars.BROOKLET_IMAGE }}
        ports:
          - 9092:9092
        env:
          KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://localhost:9092
          KAFKA_CREATE_TOPICS: orders:3:1
    steps:
      - uses: actions/checkout@v5
      - run: make test
        env:
          KAFKA_BOOTSTRAP_SERVERS: localhost:9092
