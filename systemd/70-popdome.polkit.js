// Lets the service power the Pi off when the pack that feeds it is flat, and nothing else.
polkit.addRule(function (action, subject) {
  var wanted = ["org.freedesktop.login1.power-off", "org.freedesktop.login1.power-off-multiple-sessions"];
  if (subject.user === "popdome" && wanted.indexOf(action.id) >= 0) {
    return polkit.Result.YES;
  }
});
