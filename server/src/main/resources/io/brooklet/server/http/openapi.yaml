openapi: 3.0.3
info:
  title: Brooklet
  version: "1"
  description: >-
    The routes on Brooklet's HTTP port. All but the first two need brooklet.test.controls=true. A call returns once its
    work is done. One that is refused has changed nothing: 400 is a malformed call and names the field, 404 names
    something that does not exist, and 409 means that the broker has crashed, has a full disk or cannot do it.
servers:
  - url: http://127.0.0.1:9192
paths:
  /health:
    get:
      operationId: health
      summary: Says whether the broker serves Kafka clients.
      responses:
        "200": {$ref: "#/components/responses/Health"}
        "503": {$ref: "#/components/responses/Health"}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/openapi.yaml:
    get:
      operationId: describe
      summary: This file.
      responses:
        "200":
          description: The description of the routes.
          content: {application/yaml: {}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/clock/advance:
    post:
      operationId: advance
      summary: Ages all that is stored, and runs the rolls, retention, compaction and timeouts that fall due.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [by]
              properties:
                by: {$ref: "#/components/schemas/Duration"}
      responses: &done
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/topics:
    post:
      operationId: createTopic
      summary: Creates a topic.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [name]
              properties:
                name: {type: string, example: orders}
                partitions: {type: integer, minimum: 1, maximum: 10000, nullable: true}
                settings:
                  type: object
                  nullable: true
                  additionalProperties: {anyOf: [{type: string}, {type: number}, {type: boolean}]}
                  example: {cleanup.policy: compact}
      responses: *done
    get:
      operationId: listTopics
      summary: Lists the topics, without the internal ones.
      responses:
        "200":
          description: The topics, by name.
          content:
            application/json:
              schema:
                type: object
                required: [topics]
                properties:
                  topics:
                    type: array
                    items:
                      type: object
                      required: [name, partitions]
                      properties:
                        name: {type: string}
                        partitions: {type: integer}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/topics/{topic}/compact:
    parameters:
      - $ref: "#/components/parameters/Topic"
    post:
      operationId: compact
      summary: Compacts all of a compacted topic now, up to its first open transaction.
      responses: *done
  /api/v1/topics/{topic}/records:
    parameters:
      - $ref: "#/components/parameters/Topic"
    post:
      operationId: write
      summary: Writes records, all or none. A missing topic is created, as it would be for a producer.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [records]
              properties:
                records:
                  type: array
                  items: {$ref: "#/components/schemas/NewRecord"}
      responses: &records
        "200": {$ref: "#/components/responses/Records"}
        default: {$ref: "#/components/responses/Refusal"}
    get:
      operationId: read
      summary: Reads what a read_committed consumer would get, by partition and then by offset.
      parameters:
        - {name: partition, in: query, description: Only this one., schema: {type: integer, minimum: 0}}
        - {name: offset, in: query, description: Where to begin in each., schema: {type: integer, minimum: 0, default: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100000, default: 1000}}
      responses: *records
  /api/v1/faults:
    post:
      operationId: inject
      summary: Adds a fault. A request meets only the oldest fault that matches it.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewFault"}
      responses:
        "200":
          description: The fault.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Fault"}
        default: {$ref: "#/components/responses/Refusal"}
    get:
      operationId: listFaults
      summary: Lists the faults, spent ones too.
      responses:
        "200":
          description: The faults, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [faults]
                properties:
                  faults:
                    type: array
                    items: {$ref: "#/components/schemas/Fault"}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: clearFaults
      summary: Removes every fault.
      responses: *done
  /api/v1/faults/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
    delete:
      operationId: removeFault
      summary: Removes one fault.
      responses: *done
  /api/v1/groups/{group}/expire:
    parameters:
      - {name: group, in: path, required: true, schema: {type: string}}
    post:
      operationId: expireMember
      summary: Drops a member as if its session had run out.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [member]
              properties:
                member: {type: string, description: Its client id or its member id.}
      responses: *done
  /api/v1/disk/fill:
    post:
      operationId: fillDisk
      summary: Has every write to the data folder fail.
      responses: *done
  /api/v1/disk/free:
    post:
      operationId: freeDisk
      summary: Lets writes succeed again.
      responses: *done
  /api/v1/crash:
    post:
      operationId: crash
      summary: Stops the broker as kill -9 would. The process and this port stay.
      responses: *done
  /api/v1/restart:
    post:
      operationId: restart
      summary: Starts the broker again on the same port. If it is running, it is stopped cleanly first.
      responses: *done
  /api/v1/reset:
    post:
      operationId: reset
      summary: Deletes all records, topics, groups and faults, and creates the topics of --topic again.
      responses: *done
  /api/v1/snapshot:
    post:
      operationId: snapshot
      summary: Copies all that is stored. The copy lasts as long as the process.
      responses:
        "200":
          description: The snapshot's number.
          content:
            application/json:
              schema:
                type: object
                required: [snapshot]
                properties:
                  snapshot: {type: integer}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/restore:
    post:
      operationId: restore
      summary: Returns to a snapshot.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                snapshot: {type: integer, minimum: 1, nullable: true, description: The newest if it is left out.}
      responses: *done
  /api/v1/await/assigned:
    post:
      operationId: awaitAssigned
      summary: Waits until all of a group's partitions are assigned and being fetched from.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [group]
              properties:
                group: {type: string}
                members: {type: integer, minimum: 1, default: 1, nullable: true, description: The fewest that will do.}
                timeout: {$ref: "#/components/schemas/Timeout"}
      responses: &waited
        "200": {$ref: "#/components/responses/Done"}
        "422": {$ref: "#/components/responses/TimedOut"}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v1/await/committed:
    post:
      operationId: awaitCommitted
      summary: Waits until a group has committed every committed record of its topics.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [group]
              properties:
                group: {type: string}
                timeout: {$ref: "#/components/schemas/Timeout"}
      responses: *waited
  /api/v1/await/records:
    post:
      operationId: awaitRecords
      summary: Waits until a topic has at least so many committed records.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [topic, count]
              properties:
                topic: {type: string}
                count: {type: integer, minimum: 0}
                timeout: {$ref: "#/components/schemas/Timeout"}
      responses: *waited
  /api/v1/report:
    get:
      operationId: report
      summary: Hints at the usual mistakes, then the topics, groups, lag, faults and recent requests.
      responses:
        "200":
          description: Text for a person. Its wording may change.
          content: {text/plain: {}}
        default: {$ref: "#/components/responses/Refusal"}
components:
  parameters:
    Topic: {name: topic, in: path, required: true, schema: {type: string, example: orders}}
  responses:
    Done:
      description: It is done.
      content:
        application/json:
          schema: {type: object}
    Health:
      description: It is down only between a crash and a restart.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, enum: [up, down]}
    Records:
      description: The records as they are stored.
      content:
        application/json:
          schema:
            type: object
            required: [records]
            properties:
              records:
                type: array
                items: {$ref: "#/components/schemas/Record"}
    TimedOut:
      description: The wait ran out. The error says what was in the way, and ends with the report.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Refusal"}
    Refusal:
      description: The call was refused.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Refusal"}
  schemas:
    Refusal:
      type: object
      required: [error]
      properties:
        error: {type: string, description: For a person.}
        field: {type: string, description: "The field at fault, if one is, such as records[2].partition."}
    Duration:
      type: string
      format: duration
      description: ISO 8601, in days or smaller units.
      example: P8D
    Timeout:
      type: string
      format: duration
      nullable: true
      description: ISO 8601, up to a day.
      default: PT30S
    NewFault:
      type: object
      additionalProperties: false
      required: [effect]
      description: A criterion that is left out matches every request.
      properties:
        effect:
          type: string
          enum: [error, delay, disconnect, loseReply]
          description: Only loseReply and delay apply the request.
        error: {type: string, nullable: true, description: For the effect error., example: NOT_LEADER_OR_FOLLOWER}
        delay: {type: string, format: duration, nullable: true, description: For the effect delay.}
        api: {type: string, nullable: true, example: Produce}
        topic: {type: string, nullable: true}
        partition: {type: integer, minimum: 0, nullable: true}
        clientId: {type: string, nullable: true}
        times: {type: integer, minimum: 1, nullable: true, description: Until it is removed if this is left out.}
    Fault:
      type: object
      required: [id, rule, hits, spent]
      properties:
        id: {type: integer}
        rule: {type: string, description: For a person.}
        hits: {type: integer, description: How many requests it has acted on.}
        spent: {type: boolean}
    NewRecord:
      type: object
      additionalProperties: false
      description: Bytes are UTF-8 text, or else Base64 under the longer name. A record with no value is a tombstone.
      properties:
        key: {type: string, nullable: true}
        keyBase64: {type: string, format: byte, nullable: true}
        value: {type: string, nullable: true}
        valueBase64: {type: string, format: byte, nullable: true}
        headers:
          type: array
          nullable: true
          items: {$ref: "#/components/schemas/Header"}
        partition: {type: integer, minimum: 0, nullable: true, description: "By default the Java producer's choice for the key, or 0."}
        timestamp: {type: integer, format: int64, minimum: 0, nullable: true, description: By default the present.}
    Record:
      type: object
      required: [partition, offset, timestamp, headers]
      description: A key or value that is not UTF-8 comes under the longer name.
      properties:
        partition: {type: integer}
        offset: {type: integer, format: int64}
        timestamp: {type: integer, format: int64}
        key: {type: string, nullable: true}
        keyBase64: {type: string, format: byte}
        value: {type: string, nullable: true}
        valueBase64: {type: string, format: byte}
        headers:
          type: array
          items: {$ref: "#/components/schemas/Header"}
    Header:
      type: object
      additionalProperties: false
      required: [key]
      properties:
        key: {type: string}
        value: {type: string, nullable: true}
        valueBase64: {type: string, format: byte, nullable: true}
