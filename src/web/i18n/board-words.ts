// The words of the two boards' views, which load with them.

const en = {
  title: "Press any key to play",
  titleTouch: "Tap any button to play",
  play: "Play",
  over: "Game over",
  again: "Play again",
  demo: "The autoplayer is playing",
  boardKeys: "The board's own keys work too.",
  matrix: "8 × 8 LED matrix",
  digits: "Score digits",
  lcd: "LCD panel",
  remote: "Infrared remote",
  remoteKey: (name: string): string => `Remote ${name}`,
  useRemote: "Use the remote",
  useButtons: "Use the buttons",
  /** From what is printed on the remote. */
  keyName: (name: string): string => name,
};

// biome-ignore format: a table
const REMOTE_KEYS: Readonly<Record<string, string>> = {
  LEFT: "左", RIGHT: "右", UP: "上", DOWN: "下", POWER: "电源", PLAY: "播放", DELETE: "删除", "VOL-": "音量 -", "VOL+": "音量 +",
};

const zh: typeof en = {
  title: "按任意键开始",
  titleTouch: "点任意按钮开始",
  play: "开始",
  over: "游戏结束",
  again: "再来一局",
  demo: "电脑正在演示",
  boardKeys: "也可以直接按开发板上的按键。",
  matrix: "8 × 8 LED 点阵",
  digits: "显示分数的数码管",
  lcd: "液晶屏",
  remote: "红外遥控器",
  remoteKey: (name) => `遥控器 ${zh.keyName(name)}`,
  useRemote: "改用遥控器",
  useButtons: "改用按钮",
  keyName: (name) => REMOTE_KEYS[name] ?? name,
};

export const BOARD_WORDS = { en, zh };
