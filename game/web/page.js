// Implements page.h. Emscripten's linker runs this file, and defines `mergeInto` and `LibraryManager`.
// It only converts values between C and JavaScript.
// Emscripten 3.1 does not accept arrow functions as entries.
mergeInto(LibraryManager.library, {
  $toC: function (text) {
    return text === undefined ? 0 : allocateUTF8(text);
  },

  page_columns: function () {
    return Module.page.columns();
  },
  page_rows: function () {
    return Module.page.rows();
  },
  page_resizes: function () {
    return Module.page.resizes();
  },
  page_write: function (text) {
    return Module.page.write(UTF8ToString(text));
  },

  page_wait: function (milliseconds) {
    return Asyncify.handleAsync(() => Module.page.wait(milliseconds));
  },
  page_take_input__deps: ["$toC"],
  page_take_input: function () {
    return toC(Module.page.takeInput());
  },
  page_take_escape: function () {
    return Module.page.takeEscape();
  },
  page_wants_exit: function () {
    return Module.page.wantsExit();
  },

  page_edit: function (path, line) {
    return Module.page.edit(UTF8ToString(path), line);
  },
  page_take_message__deps: ["$toC"],
  page_take_message: function () {
    return toC(Module.page.takeMessage());
  },
  page_send_message: function (message) {
    return Module.page.sendMessage(UTF8ToString(message));
  },
});
