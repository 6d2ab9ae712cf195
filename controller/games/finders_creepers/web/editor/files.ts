// The data files, as controller/games/finders_creepers/data.py reads them.
export interface Monster {
  id: string;
  gear: string[];
  name?: string;
  pack?: string;
}

export interface Files {
  map: {
    gate: { x: number; y: number };
    rooms: { id: string; x: number; y: number; name?: string }[];
    links: (readonly [string, string])[];
  };
  monsters: { monsters: Monster[]; resting?: Monster[] };
  dice: { dice: { id: string; faces: string[] }[] };
  tiles: { gear: Record<string, number>; holy: number; haunted: number; "haunted-dealt": number };
}
