import { type Ecosystem, usual } from "../candidate.ts";

const SOLUTION = /\.slnx?$/;
const PROJECT = /\.(cs|fs|vb)proj$/;
const TEST_PROJECT = /Microsoft\.NET\.Test\.Sdk|MSTest|xunit|NUnit|TUnit|<IsTestProject>true/i;

export const dotnet: Ecosystem = {
  marker: /\.(slnx?|(cs|fs|vb)proj)$/,
  includes: (folder) => folder.names.some((name) => SOLUTION.test(name)),
  candidates(folder) {
    const projects = folder.names.filter((name) => PROJECT.test(name));
    const file = folder.names.find((name) => SOLUTION.test(name)) ?? folder.mentioning(TEST_PROJECT, ...projects);
    // With no file named, dotnet refuses a folder that holds more than one.
    return usual("test", ["dotnet", "test", `./${file}`], file);
  },
};
