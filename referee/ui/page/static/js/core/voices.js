// Picks an on-device voice for a language, from lists that browsers fill in very differently.

// Apple's joke and robot voices. Safari calls them the default, as it does every voice.
const NOVELTY =
  /eloquence|speech\.synthesis\.voice\.(?!Alex)|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

/**
 * Android gives "en_us" and "eng-US-f000".
 * @param {string} tag
 */
function localeOf(tag) {
  const [language, region] = tag.split(/[-_]/);
  try {
    return { language: new Intl.Locale(language).language, region: region?.toUpperCase() };
  } catch {
    return {};
  }
}

/**
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} language
 * @returns {SpeechSynthesisVoice | undefined}
 */
export function bestVoice(voices, language) {
  const regions = navigator.languages.map(localeOf).filter((each) => each.language === language);
  /** @param {SpeechSynthesisVoice} voice */
  const merit = ({ name, voiceURI, lang, default: usual }) =>
    4 * Number(!NOVELTY.test(name) && !NOVELTY.test(voiceURI)) +
    2 * Number(Boolean(usual)) +
    Number(regions.some(({ region }) => region === localeOf(lang).region));
  const local = voices.filter((voice) => voice.localService && localeOf(voice.lang).language === language);
  return local.sort((one, other) => merit(other) - merit(one))[0];
}
