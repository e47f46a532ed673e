import { expose } from "comlink";
import { Analyzer } from "./analyzer.ts";

expose(new Analyzer());
