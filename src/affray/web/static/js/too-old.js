// Tells a browser that is older than we support. It is written in ES5, so that any browser can run it.
(function () {
  // Every browser on an iPhone or iPad is that system's Safari.
  var OLDEST = [[/(?:iPhone|iPad).* OS (\d+)_/, 15], [/Firefox\/(\d+)/, 100], [/Chrome\/(\d+)/, 100], [/Version\/(\d+).*Safari/, 15]];
  var known = OLDEST.filter(function (browser) { return browser[0].test(navigator.userAgent); })[0];
  if (known ? Number(known[0].exec(navigator.userAgent)[1]) >= known[1] : "noModule" in document.createElement("script")) return;

  var notice = document.createElement("p");
  notice.className = "too-old";
  notice.setAttribute("role", "alert");
  notice.textContent = "This browser is too old for Affray, which needs Safari 15 (iOS 15), Chrome 100, Firefox 100 or newer. Tap here to try anyway.";
  notice.onclick = function () { document.body.removeChild(notice); };
  document.body.appendChild(notice);
})();
