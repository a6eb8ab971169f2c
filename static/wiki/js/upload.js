// Sends one file as a request's whole body, which the server streams to disk.

const ASK_FIRST_ABOVE = 256 * 1024; // A refusal that comes mid-upload may never reach the browser.

/** Say why the site turned a request away without giving a reason. Someone who has signed out is redirected. */
function refusalOf(request, url) {
  const { signedOut, refused } = document.getElementById("notices").dataset;
  if (request.responseURL && new URL(request.responseURL).pathname !== new URL(url, location).pathname)
    return signedOut;
  return [403, 404].includes(request.status) ? refused : "";
}

function post(url, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.setRequestHeader("X-CSRFToken", document.querySelector("[name=csrfmiddlewaretoken]").value);
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded);
    request.onloadend = () => {
      const answer = request.response;
      if (answer && !answer.error) resolve(answer);
      else reject(new Error(answer?.error ?? refusalOf(request, url)));
    };
    request.send(body);
  });
}

/** Resolves to {url, markup}. The error's message is the server's reason, or empty if it gave none. */
export async function upload(address, file, parameters, onProgress) {
  const url = `${address}?${new URLSearchParams(parameters)}`;
  if (file.size > ASK_FIRST_ABOVE) await post(`${url}&check=${file.size}`);
  return post(url, file, onProgress);
}

/** Let the person choose files, or a folder. */
export function pick({ folder = false } = {}) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: folder,
  });
  input.click();
  return new Promise((resolve) => (input.onchange = () => resolve([...input.files])));
}
