// What steplab offers to a page that embeds it.

interface Window {
  steplab?: { json(): string };
}
