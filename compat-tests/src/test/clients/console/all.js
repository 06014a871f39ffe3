// The browser tests, in one process and one browser. ConsoleIT starts the brokers, sets the scene and runs this.
import "./topics.test.js";
import "./records.test.js";
import "./log.test.js";
import "./groups.test.js";
import "./frame.test.js";
