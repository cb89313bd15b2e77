// The playground. Nothing large is loaded until the reader presses Start or drops a file.

import "./boost.js";
import "./copy.js";
import "./check.js";
